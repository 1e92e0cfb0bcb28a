#include "common/command_line/limit_flags.h"

#include <cmath>
#include <cstdlib>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/base/byte_size.h"
#include "common/base/limits.h"
#include "common/base/machine.h"

namespace ice {

void LimitFlags::AddThreads(Command command) {
  command.AddOption("--threads", "N", "Threads to use (default: ICE_THREADS, or every core)",
                    StoreNumber(threads, 1, kMaxThreads));
}

void LimitFlags::AddTimeLimit(Command command) {
  const auto store = [this](absl::string_view text) {
    double seconds = 0;
    if (!absl::SimpleAtod(text, &seconds) || !std::isfinite(seconds) || seconds <= 0) {
      return absl::InvalidArgumentError(
          absl::StrCat("'", text, "' is not a positive number of seconds"));
    }
    time_limit = absl::Seconds(seconds);
    return absl::OkStatus();
  };
  const std::string fallback = time_limit == absl::InfiniteDuration()
                                   ? "never"
                                   : absl::StrCat(absl::ToDoubleSeconds(time_limit));
  command.AddOption("--time-limit", "SECONDS",
                    absl::StrCat("Give up after this long (default: ", fallback, ")"), store);
}

void LimitFlags::AddMemoryLimit(Command command) {
  command.AddOption("--memory-limit", "SIZE",
                    "Memory to use, such as 512M or 4G (default: 3/4 of what is free)",
                    StoreParsed(memory_limit, ParseByteSize));
}

absl::Status LimitFlags::ReadEnvironment() {
  const char* value = std::getenv("ICE_THREADS");
  if (threads || value == nullptr || *value == '\0') return absl::OkStatus();
  const absl::Status status = StoreNumber(threads, 1, kMaxThreads)(value);
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("ICE_THREADS: ", status.message()));
}

int LimitFlags::Threads() const { return threads ? *threads : AvailableCores(); }

size_t LimitFlags::MemoryLimit() const {
  return memory_limit ? *memory_limit : DefaultMemoryLimit();
}

absl::Time LimitFlags::DeadlineFromNow() const { return Now() + time_limit; }

}  // namespace ice
