#pragma once

#include <atomic>
#include <memory>

#include "absl/status/statusor.h"

namespace ice {

// Bounds how many calls of one kind a daemon serves at once, and with that their threads.
//
// Thread-safe.
class Admission {
 private:
  struct Leave {
    void operator()(Admission* admission) const { --admission->admitted_; }
  };

 public:
  // Holds a place until it is destroyed.
  using Ticket = std::unique_ptr<Admission, Leave>;

  // `what` is a plural for messages: "jobs".
  Admission(int places, const char* what) : places_(places), what_(what) {}

  // Unavailable when every place is taken.
  absl::StatusOr<Ticket> Enter();

  int admitted() const { return admitted_; }

 private:
  const int places_;
  const char* const what_;
  std::atomic<int> admitted_ = 0;
};

}  // namespace ice
