#include "coordinator/search/balancer.h"

#include <gtest/gtest.h>

#include <vector>

namespace ice {
namespace {

constexpr int64_t kMiB = 1 << 20;

HostLoad Allowing(int64_t bytes, bool spills = false) {
  return {.bytes_allowed = bytes, .spills = spills};
}

// As if the hosts held `bytes` in all, as the map shares them out, at four bytes a position.
void Fill(Balancer& balancer, const PartitionMap& map, int64_t bytes, std::vector<HostLoad> loads) {
  std::vector<HostReport> reports;
  for (int seat = 0; seat < map.hosts; ++seat) {
    loads[seat].bytes_held = static_cast<int64_t>(bytes * map.ShareOf(seat));
    reports.push_back({.visited = {loads[seat].bytes_held / 4}, .load = loads[seat]});
  }
  balancer.NoteRound(reports);
}

TEST(BalancerTest, SharesByThreadsWhileMemoryIsPlentiful) {
  Balancer balancer;
  balancer.Add(1, Allowing(900 * kMiB));
  balancer.Add(3, Allowing(100 * kMiB));
  balancer.Add(8, Allowing(kMiB));
  const PartitionMap map = balancer.Deal({0}, kMiB);
  EXPECT_TRUE(map.Check({}).ok());
  EXPECT_EQ(map.ShareOf(0), 0.25);
  EXPECT_EQ(map.ShareOf(1), 0.75);
}

TEST(BalancerTest, AnUnequalPoolFillsUpTogether) {
  const std::vector<HostLoad> loads = {Allowing(32 * kMiB), Allowing(512 * kMiB),
                                       Allowing(1024 * kMiB)};
  Balancer balancer;
  for (const HostLoad& load : loads) balancer.Add(1, load);
  PartitionMap map = balancer.Deal({0}, 0);
  int moves = 0;
  for (int64_t bytes = kMiB; bytes < 1400 * kMiB; bytes += bytes / 6) {
    for (int seat = 0; seat < 3; ++seat) {
      ASSERT_LT(bytes * map.ShareOf(seat), loads[seat].bytes_allowed) << bytes;
    }
    Fill(balancer, map, bytes, loads);
    if (!balancer.CanEaseMemory()) continue;
    map = balancer.Shift(map);
    ++moves;
  }
  EXPECT_LE(moves, 4);
}

TEST(BalancerTest, WhatDoesNotFitGoesToAHostThatSpills) {
  Balancer balancer;
  balancer.Add(1, Allowing(100 * kMiB));
  balancer.Add(1, Allowing(100 * kMiB, /*spills=*/true));
  EXPECT_LT(balancer.Deal({0}, 1000 * kMiB).ShareOf(0), 0.06);
}

TEST(BalancerTest, AJoinerAndALeaverMoveOnlyThePartitionsThatTheyMust) {
  const std::vector<HostLoad> loads(3, Allowing(1024 * kMiB));
  Balancer balancer;
  for (int seat = 0; seat < 2; ++seat) balancer.Add(1, loads[seat]);
  const PartitionMap two = balancer.Deal({0}, kMiB);
  Fill(balancer, two, kMiB, loads);
  balancer.Add(1, loads[2]);
  const PartitionMap three = balancer.Shift(two);
  EXPECT_NEAR(three.ShareOf(2), 1.0 / 3, 0.01);
  EXPECT_TRUE(two.Keeps(three, 0) && two.Keeps(three, 1));

  Fill(balancer, three, kMiB, loads);
  balancer.Retire(0);
  const PartitionMap rest = balancer.Shift(three);
  EXPECT_EQ(rest.ShareOf(0), 0);
  EXPECT_NEAR(rest.ShareOf(1), 0.5, 0.01);
  EXPECT_TRUE(rest.Keeps(three, 1) && rest.Keeps(three, 2));
}

TEST(BalancerTest, ASlowHostGivesPartitionsUp) {
  Balancer balancer;
  std::vector<HostReport> reports(2, {.expanded = 1000, .visited = {1000}, .load = Allowing(kMiB)});
  for (const HostReport& report : reports) balancer.Add(1, report.load);
  const PartitionMap even = balancer.Deal({0}, 0);
  reports[0].load.busy_nanoseconds = 3'000'000'000;
  reports[1].load.busy_nanoseconds = 1'000'000'000;
  balancer.NoteRound(reports);
  EXPECT_NEAR(balancer.TakeSlowdown(), 2, 0.01);
  EXPECT_NEAR(balancer.Shift(even).ShareOf(0), 0.25, 0.01);
}

}  // namespace
}  // namespace ice
