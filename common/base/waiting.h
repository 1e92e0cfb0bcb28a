#pragma once

#include <cstdint>
#include <stop_token>

#include "absl/time/time.h"

namespace ice {

// Returns false, at once, on a stop request.
bool SleepFor(absl::Duration duration, const std::stop_token& stop);

void SleepUntil(const std::stop_token& stop);

// From a clock that never jumps.
absl::Duration Uptime();

// From now on, notes when this process goes on after SIGSTOP or Ctrl-Z.
void NoticeSuspensions();

// Whether it has done so since Uptime() was `time`. Its peers may then have hung up on it, through
// no fault of theirs.
bool HasWokenSince(absl::Duration time);

// Differs from every other call's, in any process on any machine.
uint64_t UniqueId();

// Says that something has happened, to threads that sleep on its token. What was written before
// Raise() is theirs to read. Copies share one state.
class Flag {
 public:
  void Raise() const { std::stop_source(source_).request_stop(); }
  bool raised() const { return source_.stop_requested(); }
  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
};

// A stop source that also obeys a token from further up, or either of two.
class ChildStop {
 public:
  explicit ChildStop(const std::stop_token& parent, const std::stop_token& other_parent = {})
      : relay_(parent, Relay{source_}), other_relay_(other_parent, Relay{source_}) {}

  std::stop_token token() const { return source_.get_token(); }
  void Request() { source_.request_stop(); }

 private:
  struct Relay {
    std::stop_source source;
    void operator()() const { source.request_stop(); }
  };

  std::stop_source source_;
  std::stop_callback<Relay> relay_;
  std::stop_callback<Relay> other_relay_;
};

}  // namespace ice
