#pragma once

#include <cstdint>
#include <stop_token>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/base/memory_budget.h"

namespace ice {

// An amount of work. A unit takes about a microsecond, but it is counted and never timed, so a run
// with one seed and one thread repeats exactly.
using Effort = int64_t;

// Use this in place of absl::Now(), which calibrates a cycle counter on first use and so takes too
// long for an easy puzzle.
absl::Time Now();

// What one job may use, and how it is told to stop. Cheap to copy.
struct Limits {
  int threads = 1;
  absl::Time deadline = absl::InfiniteFuture();
  MemoryBudget* memory = &MemoryBudget::Unlimited();  // Never null; outlives the job.
  std::stop_token stop = {};

  // OK while the job may go on, otherwise Cancelled or DeadlineExceeded. Costs one clock read; long
  // computations call it about once a millisecond.
  absl::Status Check() const;

  // The error that Check() has returned before. Never OK, even if the clock was set back since.
  absl::Status WhyStopped() const;
};

}  // namespace ice
