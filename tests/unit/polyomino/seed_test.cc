#include "common/polyomino/farm/seed.h"

#include <gtest/gtest.h>

#include "common/base/random.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

absl::StatusCode CodeOfGrowing(const Job& job, const Seed& seed, size_t copies = 1) {
  return Grow(job, std::vector(copies, seed), {}).status().code();
}

TEST(Grow, RefusesSeedsThatAreNotInTheJobsTree) {
  const Job fixed = {Goal::kCount, Kind::kFixed, 6};
  const Job rows = {Goal::kList, Kind::kBlokus, 6};
  EXPECT_EQ(CodeOfGrowing(fixed, {0, 0, 1}), absl::StatusCode::kOk);
  EXPECT_EQ(CodeOfGrowing(rows, {5, 0}), absl::StatusCode::kOk);
  for (const Seed& seed : {Seed{}, {1}, {0, 2}, {0, 1, 0}, Seed(40, 0)}) {
    EXPECT_EQ(CodeOfGrowing(fixed, seed), absl::StatusCode::kInvalidArgument);
  }
  for (const Seed& seed : {Seed{6}, {0, 1}, {5, 0, 0}}) {
    EXPECT_EQ(CodeOfGrowing(rows, seed), absl::StatusCode::kInvalidArgument);
  }
  for (const int size : {0, kMaxSize + 1}) {
    EXPECT_EQ(CodeOfGrowing({.size = size}, {0}), absl::StatusCode::kInvalidArgument);
  }
}

TEST(Grow, RefusesMoreWorkThanABatchHolds) {
  EXPECT_EQ(CodeOfGrowing({Goal::kCount, Kind::kFixed, kMaxSize}, {0}),
            absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(CodeOfGrowing({Goal::kList, Kind::kFixed, 8}, {0}, 100),
            absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(CodeOfGrowing({Goal::kCount, Kind::kFixed, 1}, {0}, kMaxBatchSeeds + 1),
            absl::StatusCode::kInvalidArgument);
}

TEST(Grow, ASeedYieldsWhatItsBranchesDoAtAnyDepthOfTheLargestJobs) {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const Job job = {static_cast<Goal>(random.Below(2)), static_cast<Kind>(random.Below(4)),
                     random.Between(kMaxSize - 3, kMaxSize), random.Below(2) == 0};
    Seed seed;
    std::vector<Seed> branches;
    for (Work work = MaxSeedWork(job); work > 0x1p15;) {
      const std::vector<Work> works = Branches(job, seed);
      const int choice = random.Below(static_cast<int>(works.size()));
      if (works[choice] == 0) continue;
      work = works[choice];
      seed.push_back(choice);
    }
    for (size_t choice = 0; choice < Branches(job, seed).size(); ++choice) {
      branches.emplace_back(seed).push_back(choice);
    }
    if (branches.empty()) continue;
    EXPECT_EQ(Grow(job, branches, {}).value(), Grow(job, std::array{seed}, {}).value());
  }
}

TEST(ReadHarvest, TakesOnlyWholePiecesInsideTheirGrids) {
  const Job dominoes = {Goal::kList, Kind::kFixed, 2};
  const std::string domino = {0, 0, 1, 0};
  EXPECT_EQ(ReadHarvest(dominoes, 0, domino).value(), (Harvest{0, {{0, 0}, {1, 0}}}));
  EXPECT_FALSE(ReadHarvest(dominoes, 1, domino).ok());
  EXPECT_FALSE(ReadHarvest(dominoes, 0, domino.substr(2)).ok());
  EXPECT_FALSE(ReadHarvest({Goal::kCount, Kind::kFixed, 2}, 0, domino).ok());
  for (size_t place = 0; place < 40; ++place) {
    for (const char outside : {'\x02', '\xFF'}) {
      std::string bytes(40, 1);
      bytes[place] = outside;
      EXPECT_FALSE(ReadHarvest(dominoes, 0, bytes).ok()) << place;
    }
  }
}

TEST(Sower, CarriesOnAfterAnyBatchWithBatchesOfAnotherSize) {
  for (const Job& job : {Job{Goal::kCount, Kind::kFree, 14}, Job{Goal::kList, Kind::kOneSided, 11},
                         Job{Goal::kList, Kind::kBlokus, 11}}) {
    const Part part = {2, 3};
    const Harvest whole = HarvestOf({job, part});
    Harvest so_far;
    Sower sower({job, part}, 100);
    while (const std::optional<Batch> batch = sower.Next()) {
      ASSERT_TRUE(AddTo(so_far)({Grow(job, batch->seeds, {}).value()}).ok());
      Harvest total = so_far;
      ASSERT_TRUE(RunLocalFarm({job, part, batch->seeds.back()}, {}, AddTo(total)).ok());
      EXPECT_EQ(total, whole);
    }
  }
}

TEST(Sower, ProgressRisesToOneInStepWithTheCount) {
  const Job job = {Goal::kCount, Kind::kFixed, 15};
  const auto whole = static_cast<double>(HarvestOf({job}).tally);
  Sower sower({job}, 1);
  double progress = 0;
  uint64_t counted = 0;
  while (const std::optional<Batch> batch = sower.Next()) {
    counted += Grow(job, batch->seeds, {})->tally;
    EXPECT_GE(batch->progress, progress);
    progress = batch->progress;
    EXPECT_NEAR(progress, counted / whole, 0.1);
  }
  EXPECT_NEAR(progress, 1, 1e-9);
}

}  // namespace
}  // namespace ice::polyomino
