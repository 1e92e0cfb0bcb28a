#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace ice {

// Makes --time-limit hold even where nothing checks a deadline, as in a read from a stalled pipe.
// Shortly after the limit, unless destroyed first, it says so and ends the process with the status
// for giving up. Destroy it before printing an answer, so that none is ever cut short.
//
// Uses SIGALRM, so a process has one at a time. An infinite limit costs nothing.
class TimeLimitBackstop {
 public:
  // `program` must outlive the backstop.
  TimeLimitBackstop(absl::string_view program, absl::Duration limit);
  TimeLimitBackstop(const TimeLimitBackstop&) = delete;
  TimeLimitBackstop& operator=(const TimeLimitBackstop&) = delete;
  ~TimeLimitBackstop();

  // Replaces what the backstop prints before its message, such as the statistics so far.
  // Thread-safe.
  static void SetLastWords(std::string text);

  // The same for standard output, such as the grades so far.
  static void SetLastOutput(std::string text);
};

}  // namespace ice
