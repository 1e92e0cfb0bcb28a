#include "common/program/limit_flags.h"

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "common/base/byte_size.h"
#include "common/base/limits.h"
#include "common/base/machine.h"

namespace ice {

void LimitFlags::AddThreads(Command command) {
  command.AddOption("-j,--threads", "N", "Threads to use (default: ICE_THREADS, or every core)",
                    StoreNumber(threads, 1, kMaxThreads));
}

void LimitFlags::AddTimeLimit(Command command) {
  const std::string fallback =
      time_limit == absl::InfiniteDuration() ? "never" : absl::FormatDuration(time_limit);
  command.AddOption(
      "--time-limit", "TIME",
      absl::StrCat("Give up after this long, such as 30s or 2h (default: ", fallback, ")"),
      StoreParsed(time_limit, ParseTime));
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
