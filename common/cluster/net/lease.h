#pragma once

#include <functional>
#include <stop_token>

#include "absl/status/status.h"

namespace ice {

// A daemon holds cores and memory for a call only as long as that call lasts. gRPC tells of a
// call's end only when asked, so a lease asks every few milliseconds, and turns it into a stop
// request. One thread does that for all the leases of a process, and sleeps when there is none.
class Lease {
 public:
  // Starts that thread unless it runs already. No lease ends before this has succeeded.
  static absl::Status StartWatching();

  // `has_ended` is called on the watching thread, and never after the destructor.
  explicit Lease(std::function<bool()> has_ended);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  std::stop_token token() const { return stop_.get_token(); }

 private:
  [[noreturn]] static void Watch();

  const std::function<bool()> has_ended_;
  std::stop_source stop_;
};

}  // namespace ice
