#include "worker/allocation.h"

#include <gtest/gtest.h>

#include "tests/support/scoped_variable.h"

namespace ice {
namespace {

TEST(Allocation, TheTasksCoresAndTheNodesMemoryComeFirst) {
  const ScopedVariable no_task("SLURM_CPUS_PER_TASK", "");
  const ScopedVariable all_memory("SLURM_MEM_PER_NODE", "0");
  const ScopedVariable node("SLURM_CPUS_ON_NODE", "8");
  const ScopedVariable per_core("SLURM_MEM_PER_CPU", "1024");
  EXPECT_EQ(AllocatedCores(), 8);
  EXPECT_EQ(AllocatedMemory(), size_t{8} << 30);

  const ScopedVariable task("SLURM_CPUS_PER_TASK", "2");
  const ScopedVariable per_node("SLURM_MEM_PER_NODE", "512");
  EXPECT_EQ(AllocatedCores(), 2);
  EXPECT_EQ(AllocatedMemory(), size_t{512} << 20);
}

}  // namespace
}  // namespace ice
