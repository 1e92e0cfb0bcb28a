#include "common/polyomino/farm/farm.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <latch>
#include <thread>

#include "common/polyomino/farm/room.h"
#include "common/polyomino/farm/time_scale.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

constexpr Query kFarmedList = {Goal::kList, Kind::kFree, 12};
constexpr Query kFarmedCount = {
    .goal = Goal::kTable, .size = 13, .no_holes = true, .smallest = 12, .terms = 0b1111};
constexpr Query kEndlessList = {Goal::kList, Kind::kFixed, kMaxSize};

// Grows `batches` batches, and fails on the next.
Grower Mortal(const Query& query, int batches) {
  auto left = std::make_shared<int>(batches);
  return [query, left](std::span<const Seed> seeds,
                       const Limits& limits) -> absl::StatusOr<BatchResult> {
    if ((*left)-- == 0) return absl::UnavailableError("gone");
    return Grow(query, seeds, limits);
  };
}

TEST(Farm, GivesTheSameOnAnyNumberOfThreads) {
  for (const Query& query : {kFarmedList, kFarmedCount, Query{Goal::kList, Kind::kBlokus, 12}}) {
    for (const int threads : {2, 3, 16}) EXPECT_EQ(ResultOf({query}, threads), ResultOf({query}));
  }
}

TEST(Farm, GivesALostGrowersBatchToAnother) {
  for (const Query& query : {kFarmedList, kFarmedCount}) {
    std::latch all_holding(3);
    const Grower doomed = [&](std::span<const Seed>, const Limits&) {
      all_holding.arrive_and_wait();
      return absl::UnavailableError("gone");
    };
    const Grower survivor = [&, first = true](std::span<const Seed> seeds,
                                              const Limits& limits) mutable {
      if (std::exchange(first, false)) all_holding.arrive_and_wait();
      return Grow(query, seeds, limits);
    };
    BatchResult total;
    EXPECT_TRUE(RunFarm({query}, std::array{doomed, survivor, doomed}, {}, AddTo(total)).ok());
    EXPECT_EQ(total, ResultOf({query}));
  }
}

TEST(Farm, WithEveryGrowerLostTheLastSeedAsksForTheRest) {
  BatchResult total;
  PieceRequest request = {kFarmedList};
  const DeliverySink sink = [&](const Delivery& delivery) {
    request.after = delivery.last_seed;
    return AddTo(total)(delivery);
  };
  const std::array growers = {Mortal(kFarmedList, 2), Mortal(kFarmedList, 3)};
  EXPECT_EQ(RunFarm({kFarmedList}, growers, {}, sink), absl::UnavailableError("gone"));
  EXPECT_TRUE(RunLocalFarm(request, {}, AddTo(total)).ok());
  EXPECT_EQ(total, ResultOf({kFarmedList}));
}

TEST(Farm, AGrowerThatRunsOutOfMemoryOnlyFails) {
  const Grower greedy = [](std::span<const Seed>, const Limits&) -> BatchResult {
    throw std::bad_alloc();
  };
  BatchResult total;
  EXPECT_EQ(RunFarm({kFarmedList}, std::array{greedy}, {}, AddTo(total)).code(),
            absl::StatusCode::kResourceExhausted);
}

TEST(Farm, ASlowSinkHoldsTheGrowersBack) {
  std::atomic<int> grown = 0;
  const Grower instant = [&](std::span<const Seed>, const Limits&) {
    ++grown;
    return BatchResult{};
  };
  const DeliverySink stall = [](const Delivery&) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    return absl::DataLossError("full");
  };
  EXPECT_EQ(RunFarm({kEndlessList}, std::array{instant, instant}, {}, stall),
            absl::DataLossError("full"));
  EXPECT_LE(grown, 10);
}

TEST(Farm, StopsWhenAskedAndAtTheDeadline) {
  for (const int threads : {1, 3}) {
    std::stop_source stop;
    const DeliverySink ask = [&](const Delivery&) {
      stop.request_stop();
      return absl::OkStatus();
    };
    EXPECT_EQ(
        RunLocalFarm({kEndlessList}, {.threads = threads, .stop = stop.get_token()}, ask).code(),
        absl::StatusCode::kCancelled);
    const Limits late = {.threads = threads, .deadline = absl::UnixEpoch()};
    EXPECT_EQ(RunLocalFarm({kEndlessList}, late, ask).code(), absl::StatusCode::kDeadlineExceeded);
  }
}

TEST(Farm, ARecruitFinishesWhatTheFirstGrowerCannot) {
  std::latch recruit_works(1);
  const Grower stuck = [&](std::span<const Seed>, const Limits&) {
    recruit_works.wait();
    return absl::UnavailableError("gone");
  };
  const Grower newcomer = [&, first = true](std::span<const Seed> seeds,
                                            const Limits& limits) mutable {
    if (std::exchange(first, false)) recruit_works.count_down();
    return Grow(kFarmedList, seeds, limits);
  };
  std::vector waiting = {newcomer};
  BatchResult total;
  EXPECT_TRUE(RunFarm({kFarmedList}, std::array{stuck}, {}, AddTo(total), [&] {
                return std::exchange(waiting, {});
              }).ok());
  EXPECT_EQ(total, ResultOf({kFarmedList}));
}

TEST(Farm, RefusesACountThatCannotFitBeforeItGrowsAnything) {
  MemoryBudget memory(size_t{500} << 20);
  BatchResult total;
  const absl::Status status =
      RunLocalFarm({CountQuery(Kind::kFixed, 58)}, {.memory = &memory}, AddTo(total));
  EXPECT_EQ(status.code(), absl::StatusCode::kResourceExhausted);
  EXPECT_THAT(
      std::string(status.message()),
      ::testing::ContainsRegex("needs about [0-9.]+ GiB .* limit of 500.0 MiB; try .*--spill"));
  EXPECT_EQ(total, BatchResult{});
}

TEST(Farm, NeedsRoomOnlyForTheSweepsThatAreLeft) {
  const Query query = CountQuery(Kind::kFree, 50);
  const uint64_t whole = NeedOf(PieceRequest{query}).states;
  EXPECT_LT(NeedOf(PieceRequest{query, {}, {0, 70}}).states, whole / 2);
  EXPECT_EQ(NeedOf(PieceRequest{query, {}, {3, 200}}).states, 0);
}

// Its one half of a sweep has a few kilobytes of states, and the whole sweep megabytes.
TEST(Farm, DoesNotRefuseASliceForTheSizeOfASweepThatItHasAHalfOf) {
  const PieceRequest request = {CountQuery(Kind::kFixed, 42), {393, 1000}};
  ASSERT_GT(NeedOf(request).states, 8 << 20);
  MemoryBudget memory(4 << 20);
  BatchResult total;
  EXPECT_EQ(RunLocalFarm(request, {.memory = &memory}, AddTo(total)), absl::OkStatus());
}

TEST(ThreadsThatFit, LeavesTheStatesTheirRoomAndAMargin) {
  const MemoryNeed need = {.states = 8000, .thread = 100};
  EXPECT_EQ(ThreadsThatFit(need, 9000, 16), 1);
  EXPECT_EQ(ThreadsThatFit(need, 10'600, 16), 4);
  EXPECT_EQ(ThreadsThatFit(need, MemoryBudget::kUnlimited, 16), 16);
}

TEST(TimeScale, GivesEachSweepItsShareAndEndsAtOne) {
  const PieceRequest request = {CountQuery(Kind::kFixed, 50), {2, 3}};
  const TimeScale scale(request.query, request.slice);
  SeedSplitter splitter(request, 1);
  double sum = 0;
  while (const std::optional<Batch> batch = splitter.Next()) {
    for (const Seed& seed : batch->seeds) sum += scale.ShareOf(seed);
    EXPECT_NEAR(scale.ShareBefore(batch->progress), sum, 1e-6);
  }
  EXPECT_NEAR(sum, 1, 1e-6);
  EXPECT_EQ(TimeScale(kFarmedList, {}).ShareBefore(0.25), 0.25);
}

TEST(Farm, RefusesASliceThatDoesNotExist) {
  BatchResult total;
  for (const Slice slice : {Slice{0, 1}, {3, 2}, {1, 0}, {1, Slice::kMaxCount + 1}}) {
    EXPECT_EQ(RunLocalFarm({kFarmedList, slice}, {}, AddTo(total)).code(),
              absl::StatusCode::kInvalidArgument);
  }
}

}  // namespace
}  // namespace ice::polyomino
