// The log, on standard error. spdlog is slow to compile, so only log.cc includes it.

#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace ice {

enum class LogLevel : uint8_t { kTrace, kDebug, kInfo, kWarn, kError };

// Nothing is logged before this. `level` is a value of --log-level. Call it before any thread
// starts.
void StartLog(const std::string& program, const std::string& level);

// Control characters are replaced, because messages quote peers. Thread-safe.
void LogLine(LogLevel level, absl::string_view line);

template <typename... Pieces>
void Log(LogLevel level, const Pieces&... pieces) {
  LogLine(level, absl::StrCat(pieces...));
}

}  // namespace ice
