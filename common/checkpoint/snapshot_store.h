#pragma once

#include <stop_token>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace ice {

// Keeps the latest snapshot of each long computation of one job: the search of each part of a
// puzzle, or the sweep that a count has reached. A snapshot is a head, which describes it, and the
// shards of its positions or states. The moves of a finished part or stage are a snapshot with only
// a head. Thread-safe.
class SnapshotStore {
 public:
  using Sink = absl::FunctionRef<absl::Status(absl::string_view shard)>;

  virtual ~SnapshotStore() = default;

  // How long a computation works between two snapshots.
  virtual absl::Duration interval() const = 0;

  // Whether the job is ending without an answer, so that computations should save what they have.
  // RunJob() interrupts it on a signal or at the deadline, and a store does when it cannot be
  // written.
  bool interrupted() const { return interruption_.stop_requested(); }
  std::stop_token interruption() const { return interruption_.get_token(); }
  void Interrupt() { interruption_.request_stop(); }

  // Empty when there is no snapshot by that name.
  virtual absl::StatusOr<std::string> LoadHead(absl::string_view name) = 0;

  virtual absl::Status LoadShards(absl::string_view head, Sink sink) = 0;

  // Replaces a snapshot with the shards that `write` gives to its sink, unless anything fails.
  virtual absl::Status Save(absl::string_view name, absl::string_view head,
                            absl::FunctionRef<absl::Status(Sink)> write) = 0;

 private:
  std::stop_source interruption_;
};

}  // namespace ice
