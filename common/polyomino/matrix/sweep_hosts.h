#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/polyomino/matrix/pass.h"

namespace ice::polyomino {

// Receives packed states. Bytes that come in a row for one shard may be cut anywhere.
using StatesSink = absl::FunctionRef<absl::Status(int shard, absl::string_view bytes)>;

// Whatever holds the states of one sweep and takes them through its passes: this machine, or
// several workers. After an error it is of no more use. Not thread-safe.
class SweepHosts {
 public:
  virtual ~SweepHosts() = default;

  // Of all hosts together.
  virtual int threads() const = 0;

  // Turns all the states that wait for `pass` into those that wait for `next`.
  virtual absl::StatusOr<PassResult> Run(const Pass& pass, const Pass& next) = 0;

  // Gives out a copy of the states that wait for `pass`.
  virtual absl::Status Read(const Pass& pass, StatesSink sink) = 0;

  // Takes back what Read() gave, in the same order.
  virtual absl::Status Append(const Pass& pass, int shard, absl::string_view bytes) = 0;
};

}  // namespace ice::polyomino
