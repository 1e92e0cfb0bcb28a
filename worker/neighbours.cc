#include "worker/neighbours.h"

#include <algorithm>
#include <tuple>

namespace ice {
namespace {

// This part of the limit stays free, for what everybody allocates before the next look.
constexpr size_t kLimitPerMargin = 12;

}  // namespace

void Neighbours::NoteFreeMemory(size_t free_bytes) {
  const size_t usable = free_bytes - std::min(free_bytes, budget_.limit() / kLimitPerMargin);
  const size_t unclaimed = budget_.Available() + claim_.bytes();
  // If a job was quicker, the next look makes up for it.
  std::ignore = claim_.Resize(unclaimed - std::min(unclaimed, usable));
}

}  // namespace ice
