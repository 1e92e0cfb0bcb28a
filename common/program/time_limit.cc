#include "common/program/time_limit.h"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <tuple>
#include <utility>

#include "common/base/exit_status.h"
#include "common/program/progress_line.h"

namespace ice {
namespace {

// Time for a job that watches the deadline to stop by itself and report its statistics.
constexpr absl::Duration kGrace = absl::Milliseconds(150);

enum class Backstop : uint8_t { kOff, kArmed, kFired };

std::atomic<Backstop> backstop = Backstop::kOff;
absl::string_view backstop_program;

// A text is owned by whoever takes it out.
using SharedText = std::atomic<const std::string*>;
SharedText last_words = nullptr;
SharedText last_output = nullptr;

void Replace(SharedText& shared, std::string text) {
  if (backstop == Backstop::kArmed) delete shared.exchange(new std::string(std::move(text)));
}

void EndForTimeLimit(int /*signal*/) {
  Backstop expected = Backstop::kArmed;
  if (!backstop.compare_exchange_strong(expected, Backstop::kFired)) return;
  ProgressLine::Erase();
  if (const std::string* output = last_output.exchange(nullptr)) {
    std::ignore = write(STDOUT_FILENO, output->data(), output->size());
  }
  constexpr absl::string_view kMessage = ": no answer within the time limit\n";
  const std::string* words = last_words.exchange(nullptr);
  const absl::string_view report = words != nullptr ? *words : absl::string_view();
  for (const absl::string_view text : {report, backstop_program, kMessage}) {
    std::ignore = write(STDERR_FILENO, text.data(), text.size());
  }
  _exit(static_cast<int>(ExitStatus::kGaveUp));
}

void SetAlarm(absl::Duration delay) {
  const itimerval timer = {.it_interval = {}, .it_value = absl::ToTimeval(delay)};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

TimeLimitBackstop::TimeLimitBackstop(absl::string_view program, absl::Duration limit) {
  if (limit == absl::InfiniteDuration()) return;
  backstop_program = program;
  backstop = Backstop::kArmed;
  std::signal(SIGALRM, EndForTimeLimit);
  SetAlarm(limit + kGrace);
}

TimeLimitBackstop::~TimeLimitBackstop() {
  const Backstop was = backstop.exchange(Backstop::kOff);
  if (was == Backstop::kArmed) SetAlarm(absl::ZeroDuration());
  while (was == Backstop::kFired) pause();  // Another thread is ending the process.
  delete last_words.exchange(nullptr);
  delete last_output.exchange(nullptr);
}

void TimeLimitBackstop::SetLastWords(std::string text) { Replace(last_words, std::move(text)); }

void TimeLimitBackstop::SetLastOutput(std::string text) { Replace(last_output, std::move(text)); }

}  // namespace ice
