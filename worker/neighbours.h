#pragma once

#include <cstddef>

#include "common/base/memory_budget.h"

namespace ice {

// Stands for the machine's other programs in a worker's memory budget. A default limit is a share
// of what was free at the start, so several workers, or a worker and a program that starts later,
// would together take more than the machine has. Not thread-safe.
class Neighbours {
 public:
  explicit Neighbours(MemoryBudget& budget) : budget_(budget), claim_(budget) {}

  // Resizes its claim, so that the jobs can grow by only a little less than `free_bytes`.
  void NoteFreeMemory(size_t free_bytes);

 private:
  MemoryBudget& budget_;
  MemoryClaim claim_;
};

}  // namespace ice
