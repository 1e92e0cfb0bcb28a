#pragma once

#include <cstddef>
#include <optional>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/program/command_line.h"

namespace ice {

// --threads, --time-limit and --memory-limit, as every program spells them.
struct LimitFlags {
  static constexpr int kMaxThreads = 1024;

  std::optional<int> threads;
  absl::Duration time_limit = absl::InfiniteDuration();
  std::optional<size_t> memory_limit;

  void AddThreads(Command command);
  void AddTimeLimit(Command command);  // Its help shows the present `time_limit` as the default.
  void AddMemoryLimit(Command command);

  // Call it after parsing: takes ICE_THREADS when --threads was not given.
  absl::Status ReadEnvironment();

  // What was asked for, or else what the machine has free, which takes 100 microseconds to learn.
  int Threads() const;
  size_t MemoryLimit() const;

  // When the time limit ends, if it begins now.
  absl::Time DeadlineFromNow() const;
};

}  // namespace ice
