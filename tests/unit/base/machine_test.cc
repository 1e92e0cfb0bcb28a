#include "common/base/machine.h"

#include "common/base/processor.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

TEST(Machine, HasTheMemoryThatTheKernelCallsAvailable) {
  const ScratchFolder root;
  root.Write("proc/meminfo", "MemTotal: 900 kB\nMemAvailable:   500 kB\n");
  EXPECT_EQ(AvailableMemory(root.path()), 500U * 1024);
}

TEST(Machine, ObeysAnAncestorOfItsUnifiedControlGroup) {
  const ScratchFolder root;
  root.Write("proc/meminfo", "MemAvailable: 500 kB\n");
  root.Write("proc/self/cgroup", "0::/job/step\n");
  root.Write("sys/fs/cgroup/job/step/memory.max", "max\n");
  root.Write("sys/fs/cgroup/job/memory.max", "5000\n");
  root.Write("sys/fs/cgroup/job/memory.stat", "anon 1000\nfile 3000\n");
  root.Write("sys/fs/cgroup/job/cpu.max", "50000 100000\n");
  EXPECT_EQ(AvailableMemory(root.path()), 4000U);
  EXPECT_EQ(AvailableCores(root.path()), 1);
}

TEST(Machine, StaysBelowMemoryHighAndCountsSharedMemoryAsUsed) {
  const ScratchFolder root;
  root.Write("proc/meminfo", "MemAvailable: 500 kB\n");
  root.Write("proc/self/cgroup", "0::/job\n");
  root.Write("sys/fs/cgroup/job/memory.max", "max\n");
  root.Write("sys/fs/cgroup/job/memory.high", "5000\n");
  root.Write("sys/fs/cgroup/job/memory.stat", "anon 1000\nfile 3000\nshmem 2500\n");
  EXPECT_EQ(AvailableMemory(root.path()), 1500U);
}

TEST(Machine, ObeysVersionOneControlGroups) {
  const ScratchFolder root;
  root.Write("proc/meminfo", "MemAvailable: 500 kB\n");
  root.Write("proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/job\n");
  root.Write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "7000\n");
  root.Write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "100000\n");
  root.Write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(AvailableMemory(root.path()), 7000U);
  EXPECT_EQ(AvailableCores(root.path()), 1);
}

#ifdef __x86_64__
TEST(Processor, AgreesWithTheCompilerOnAvx2) {
  EXPECT_EQ(HasAvx2(), __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                           __builtin_cpu_supports("bmi2"));
}
#endif

}  // namespace
}  // namespace ice
