#include "common/base/thread_ceiling.h"

#include <atomic>
#include <limits>

#include "common/base/machine.h"

namespace ice {
namespace {

constexpr int kNoCeiling = std::numeric_limits<int>::max();

std::atomic<int> thread_ceiling = kNoCeiling;

}  // namespace

void SetThreadCeiling(int threads) { thread_ceiling = threads; }

int ThreadsUnderCeiling() {
  const int ceiling = thread_ceiling;
  return ceiling == kNoCeiling ? kNoCeiling : ceiling - CountOwnThreads();
}

}  // namespace ice
