#pragma once

#include <functional>
#include <stop_token>

#include "absl/status/status.h"

namespace ice {

// Turns a condition that can only be polled, such as the end of a call, into a stop request within
// a few milliseconds. One thread watches all the leases of a process, and sleeps when there is
// none.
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
