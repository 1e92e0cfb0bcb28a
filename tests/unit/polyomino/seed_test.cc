#include "common/polyomino/farm/seed.h"

#include <gtest/gtest.h>

#include "common/base/random.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

absl::StatusCode CodeOfGrowing(const Query& query, const Seed& seed, size_t copies = 1) {
  return Grow(query, std::vector(copies, seed), {}).status().code();
}

TEST(Grow, RefusesSeedsThatAreNotInTheJobsTree) {
  const Query fixed = {Goal::kList, Kind::kFixed, 6};
  const Query rows = {Goal::kList, Kind::kBlokus, 6};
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

TEST(Grow, RefusesSeedsThatTheTableCannotGrow) {
  Query query = FullTable(5, 6);
  query.terms &= ~2U;
  for (const Seed& seed : {Seed{0, 0}, {0, 7, 1}, {4, 0, 0}, {kBlokusTerm}}) {
    EXPECT_EQ(CodeOfGrowing(query, seed), absl::StatusCode::kOk);
  }
  for (const Seed& seed : {Seed{},
                           {0},
                           {1, 0},
                           {0, 99},
                           {0, 0, 0},
                           {0, 7, 2},
                           {4, 0},
                           {4, 2, 0},
                           {4, 0, 99},
                           {kBlokusTerm, 0},
                           {kTerms},
                           {200}}) {
    EXPECT_EQ(CodeOfGrowing(query, seed), absl::StatusCode::kInvalidArgument);
  }
  for (const Query& bad : {FullTable(0, 6), FullTable(7, 6), FullTable(1, kMaxCountedSize + 1),
                           FullTable(1, kMaxSize + 1, true)}) {
    EXPECT_EQ(CodeOfGrowing(bad, {kBlokusTerm}), absl::StatusCode::kInvalidArgument);
  }
}

TEST(Grow, RefusesMoreWorkThanABatchHolds) {
  EXPECT_EQ(CodeOfGrowing(CountQuery(Kind::kFixed, kMaxSize, true), {0, 0, 0}),
            absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(CodeOfGrowing({Goal::kList, Kind::kFixed, 8}, {0}, 100),
            absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(CodeOfGrowing({Goal::kList, Kind::kFixed, 1}, {0}, kMaxBatchSeeds + 1),
            absl::StatusCode::kInvalidArgument);
}

BatchResult GrownAndSummed(const Query& query, const std::vector<Seed>& seeds) {
  BatchResult total;
  EXPECT_TRUE(AddTo(total)({Grow(query, seeds, {}).value()}).ok());
  return total;
}

TEST(Grow, ASeedYieldsWhatItsBranchesDoAtAnyDepthOfTheLargestJobs) {
  Random random(3);
  for (int round = 0; round < 36; ++round) {
    // By turns: a list of each kind, with and without holes, and a count without them.
    const int job = round % 9;
    const int size = kMaxSize - round / 9;
    const Query query = job == 8
                            ? CountQuery(Kind::kFixed, size, true)
                            : Query{Goal::kList, static_cast<Kind>(job / 2), size, job % 2 == 1};
    Seed seed;
    std::vector<Seed> branches;
    for (Work work = MaxSeedWork(query); work > 0x1p15;) {
      const std::vector<Work> works = Branches(query, seed);
      const int choice = random.Below(static_cast<int>(works.size()));
      if (works[choice] == 0) continue;
      work = works[choice];
      seed.push_back(choice);
    }
    for (size_t choice = 0; choice < Branches(query, seed).size(); ++choice) {
      branches.emplace_back(seed).push_back(choice);
    }
    if (branches.empty()) continue;
    EXPECT_EQ(GrownAndSummed(query, branches), GrownAndSummed(query, {seed}));
  }
}

TEST(ReadBatchResult, TakesOnlyWholePiecesInsideTheirGrids) {
  const Query dominoes = {Goal::kList, Kind::kFixed, 2};
  const std::string domino = {0, 0, 1, 0};
  EXPECT_EQ(ReadBatchResult(dominoes, domino).value(), (BatchResult{{{0, 0}, {1, 0}}}));
  EXPECT_FALSE(ReadBatchResult(dominoes, domino.substr(2)).ok());
  EXPECT_FALSE(ReadBatchResult(CountQuery(Kind::kFixed, 2), domino).ok());
  for (size_t place = 0; place < 40; ++place) {
    for (const char outside : {'\x02', '\xFF'}) {
      std::string bytes(40, 1);
      bytes[place] = outside;
      EXPECT_FALSE(ReadBatchResult(dominoes, bytes).ok()) << place;
    }
  }
}

TEST(ReadBatchResult, TakesOnlyTheTermsAndSizesOfItsTable) {
  const Query query = {.goal = Goal::kTable, .size = 6, .smallest = 5, .terms = 2};
  EXPECT_TRUE(ReadBatchResult(query, "", {{7, 1, 5}, {7, 1, 6}}).ok());
  for (const Subtotal stray : {Subtotal{7, 0, 5}, {7, -1, 5}, {7, 33, 5}, {7, 1, 4}, {7, 1, 7}}) {
    EXPECT_FALSE(ReadBatchResult(query, "", {stray}).ok());
  }
}

// Each run ends after a few batches, and the next has any number of growers, more or fewer.
BatchResult ResultWithCuts(PieceRequest request, Random& random) {
  BatchResult total;
  while (true) {
    SeedSplitter splitter(request, random.Coin() ? random.Between(1, 3) : random.Between(1, 100));
    for (int batches = random.Between(1, 4); batches > 0; --batches) {
      const std::optional<Batch> batch = splitter.Next();
      if (!batch) return total;
      EXPECT_TRUE(AddTo(total)({Grow(request.query, batch->seeds, {}).value()}).ok());
      request.after = batch->seeds.back();
    }
  }
}

TEST(SeedSplitter, ResumesAtAnyCutOnAnyNumberOfGrowers) {
  Random random(10);
  for (int round = 0; round < 48; ++round) {
    const auto kind = static_cast<Kind>(round / 2 % 4);
    const Query query =
        round % 2 == 0 ? CountQuery(kind, random.Between(11, 13), true)
                       : Query{Goal::kList, kind, random.Between(10, 11), random.Below(4) == 0};
    const int slices = random.Between(1, 3);
    const PieceRequest request = {query, {random.Between(1, slices), slices}};
    EXPECT_EQ(ResultWithCuts(request, random), ResultOf(request)) << "round " << round;
  }
}

TEST(SeedSplitter, ResumesTablesAndListsOfOneClassToo) {
  Random random(15);
  for (int round = 0; round < 18; ++round) {
    const Query list = {Goal::kList, Kind::kFree, 12, false, static_cast<SymmetryClass>(round / 3)};
    const Query query = std::array{FullTable(17, 18), FullTable(10, 12, true), list}[round % 3];
    const int slices = random.Between(1, 3);
    const PieceRequest request = {query, {random.Between(1, slices), slices}};
    EXPECT_EQ(ResultWithCuts(request, random), ResultOf(request)) << "round " << round;
  }
}

TEST(SeedSplitter, SplitsSweepsOnlyForManyGrowers) {
  const Query query = {.goal = Goal::kTable, .size = 44, .terms = 1};
  const auto share_of = [&](Seed seed) {
    const uint8_t choice = seed.back();
    seed.pop_back();
    return Branches(query, seed)[choice] / WorkOf({query});
  };
  for (const int growers : {1, 4, 20}) {
    double all = 0;
    SeedSplitter splitter({query}, growers);
    while (const std::optional<Batch> batch = splitter.Next()) {
      for (const Seed& seed : batch->seeds) {
        EXPECT_LT(share_of(seed), 1.0 / growers);
        all += share_of(seed);
      }
    }
    EXPECT_LT(all, growers <= 4 ? 1.001 : 1.5);
  }
}

TEST(SeedSplitter, ProgressRisesToOneInStepWithTheCount) {
  const Query query = CountQuery(Kind::kFixed, 14, true);
  const auto whole = static_cast<double>(ResultOf({query}).subtotals.at(0).count);
  SeedSplitter splitter({query}, 1);
  double progress = 0;
  double counted = 0;
  while (const std::optional<Batch> batch = splitter.Next()) {
    counted += static_cast<double>(GrownAndSummed(query, batch->seeds).subtotals.at(0).count);
    EXPECT_GE(batch->progress, progress);
    progress = batch->progress;
    EXPECT_NEAR(progress, counted / whole, 0.1);
  }
  EXPECT_NEAR(progress, 1, 1e-9);
}

}  // namespace
}  // namespace ice::polyomino
