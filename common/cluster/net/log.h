// The log, on standard error. spdlog is slow to compile, so only log.cc includes it.

#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace ice {

enum class LogLevel : uint8_t { kTrace, kDebug, kInfo, kWarn, kError };

// Nothing is logged before this. `level` is a value of --log-level. Call it before any thread
// starts.
void StartLog(const std::string& program, const std::string& level);

// Instead of StartLog(), for a daemon: a thread of its own writes the lines, so that no work waits
// for the log's reader. When too many lines are waiting, the oldest are dropped and counted.
absl::Status StartBackgroundLog(const std::string& program, const std::string& level);

// Gives that thread a moment to write the lines that are waiting.
void FlushLog();

// Control characters are replaced, because messages quote peers. Thread-safe.
void LogLine(LogLevel level, absl::string_view line);

template <typename... Pieces>
void Log(LogLevel level, const Pieces&... pieces) {
  LogLine(level, absl::StrCat(pieces...));
}

}  // namespace ice
