#include "common/polyomino/farm/farm.h"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <latch>
#include <thread>

#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

constexpr Job kFarmedList = {Goal::kList, Kind::kFree, 12};
constexpr Job kFarmedCount = {Goal::kCount, Kind::kFree, 14};
constexpr Job kEndlessList = {Goal::kList, Kind::kFixed, kMaxSize};

// Grows `batches` batches, and fails on the next.
Grower Mortal(const Job& job, int batches) {
  auto left = std::make_shared<int>(batches);
  return [job, left](std::span<const Seed> seeds, const Limits& limits) -> absl::StatusOr<Harvest> {
    if ((*left)-- == 0) return absl::UnavailableError("gone");
    return Grow(job, seeds, limits);
  };
}

TEST(Farm, HarvestsTheSameOnAnyNumberOfThreads) {
  for (const Job& job : {kFarmedList, kFarmedCount, Job{Goal::kList, Kind::kBlokus, 12}}) {
    for (const int threads : {2, 3, 16}) EXPECT_EQ(HarvestOf({job}, threads), HarvestOf({job}));
  }
}

TEST(Farm, GivesALostGrowersBatchToAnother) {
  for (const Job& job : {kFarmedList, kFarmedCount}) {
    std::latch all_holding(3);
    const Grower doomed = [&](std::span<const Seed>, const Limits&) {
      all_holding.arrive_and_wait();
      return absl::UnavailableError("gone");
    };
    const Grower survivor = [&, first = true](std::span<const Seed> seeds,
                                              const Limits& limits) mutable {
      if (std::exchange(first, false)) all_holding.arrive_and_wait();
      return Grow(job, seeds, limits);
    };
    Harvest total;
    EXPECT_TRUE(RunFarm({job}, std::array{doomed, survivor, doomed}, {}, AddTo(total)).ok());
    EXPECT_EQ(total, HarvestOf({job}));
  }
}

TEST(Farm, WithEveryGrowerLostTheLastSeedAsksForTheRest) {
  Harvest total;
  Order order = {kFarmedList};
  const Reaper reap = [&](const Delivery& delivery) {
    order.after = delivery.last_seed;
    return AddTo(total)(delivery);
  };
  const std::array growers = {Mortal(kFarmedList, 2), Mortal(kFarmedList, 3)};
  EXPECT_EQ(RunFarm({kFarmedList}, growers, {}, reap), absl::UnavailableError("gone"));
  EXPECT_TRUE(RunLocalFarm(order, {}, AddTo(total)).ok());
  EXPECT_EQ(total, HarvestOf({kFarmedList}));
}

TEST(Farm, AGrowerThatRunsOutOfMemoryOnlyFails) {
  const Grower greedy = [](std::span<const Seed>, const Limits&) -> Harvest {
    throw std::bad_alloc();
  };
  Harvest total;
  EXPECT_EQ(RunFarm({kFarmedList}, std::array{greedy}, {}, AddTo(total)).code(),
            absl::StatusCode::kResourceExhausted);
}

TEST(Farm, ASlowReaperHoldsTheGrowersBack) {
  std::atomic<int> grown = 0;
  const Grower instant = [&](std::span<const Seed>, const Limits&) {
    ++grown;
    return Harvest{};
  };
  const Reaper stall = [](const Delivery&) {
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
    const Reaper ask = [&](const Delivery&) {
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

TEST(Farm, RefusesAPartThatDoesNotExist) {
  Harvest total;
  for (const Part part : {Part{0, 1}, {3, 2}, {1, 0}, {1, Part::kMaxCount + 1}}) {
    EXPECT_EQ(RunLocalFarm({kFarmedList, part}, {}, AddTo(total)).code(),
              absl::StatusCode::kInvalidArgument);
  }
}

}  // namespace
}  // namespace ice::polyomino
