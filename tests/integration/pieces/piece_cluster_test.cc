// Real workers and a real coordinator in this process, on loopback.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "cli/remote/cluster_client.h"
#include "common/cluster/rpc/grpc_setup.h"
#include "coordinator/coordinator.h"
#include "tests/unit/polyomino/helpers.h"
#include "worker/worker.h"

namespace ice::polyomino {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Far more batches than can be in flight, so a fault at the first delivery strikes mid-query.
constexpr Query kLongList = {Goal::kList, Kind::kFree, 14};
constexpr Query kShortCount = {
    .goal = Goal::kTable, .size = 13, .no_holes = true, .smallest = 13, .terms = 0b1111};

// The parameter tells whether a coordinator stands between the client and three workers.
class PieceCluster : public ::testing::TestWithParam<bool> {
 protected:
  static void SetUpTestSuite() { StartGrpc(); }

  PieceCluster() {
    for (int i = 0; i < 3; ++i) {
      workers_.push_back(StartWorker({"127.0.0.1", 0}, access_, {}).value());
      addresses_.push_back(workers_.back()->address());
    }
    if (GetParam()) {
      coordinator_ = StartCoordinator({"127.0.0.1", 0}, access_, {addresses_}).value();
      cluster_.coordinator = coordinator_->address();
    } else {
      cluster_.workers = addresses_;
    }
  }

  DeliverySink Recorder(std::function<void()> at_first_delivery = [] {}) {
    return [this, at_first_delivery = std::move(at_first_delivery)](const Delivery& delivery) {
      if (growers_.empty()) at_first_delivery();
      growers_.insert(delivery.result.worker);
      last_seed_ = delivery.last_seed;
      return AddTo(total_)(delivery);
    };
  }

  absl::Status Submit(const PieceRequest& request, const DeliverySink& deliver) {
    const EventSink sink = [&](const JobEvent& event) {
      if (const auto* warning = std::get_if<Warning>(&event)) warnings_.push_back(warning->text);
      const auto* delivery = std::get_if<Delivery>(&event);
      return delivery != nullptr ? deliver(*delivery) : absl::OkStatus();
    };
    return StatusOf(SubmitJob(cluster_, access_, request, sink, {}));
  }

  Access access_ = {.token = "a token for the tests", .peer_timeout = absl::Seconds(60)};
  std::vector<std::unique_ptr<Daemon>> workers_;
  std::vector<Address> addresses_;
  std::unique_ptr<Daemon> coordinator_;
  ClusterSettings cluster_;

  BatchResult total_;
  Seed last_seed_;
  std::set<std::string> growers_;
  std::vector<std::string> warnings_;
};

TEST_P(PieceCluster, GivesWhatOneThreadDoes) {
  for (const PieceRequest& request :
       {PieceRequest{kShortCount}, PieceRequest{CountQuery(Kind::kOneSided, 12, true), {2, 3}},
        PieceRequest{FullTable(5, 19)}, PieceRequest{FullTable(9, 10, true), {1, 2}},
        PieceRequest{{.goal = Goal::kTable, .size = 45, .terms = 1U << kBlokusTerm}},
        PieceRequest{{Goal::kList, Kind::kFree, 14, false, SymmetryClass::kHalfTurn}},
        PieceRequest{{Goal::kList, Kind::kBlokus, 11}},
        PieceRequest{{Goal::kList, Kind::kFixed, 1}},
        PieceRequest{{Goal::kList, Kind::kFixed, 2}, {2, 9}}}) {
    total_ = {};
    EXPECT_EQ(Submit(request, Recorder()), absl::OkStatus());
    EXPECT_EQ(total_, ResultOf(request));
  }
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_P(PieceCluster, CarriesResultsOfTheLargestPiecesAndStopsWhenTheSinkFails) {
  const PieceRequest endless = {{Goal::kList, Kind::kFixed, kMaxSize}};
  const auto until_full = [](BatchResult& total) -> DeliverySink {
    return [&total](const Delivery& delivery) {
      return total.squares.size() < 5'000'000 ? AddTo(total)(delivery)
                                              : absl::DataLossError("full");
    };
  };
  EXPECT_EQ(Submit(endless, until_full(total_)), absl::DataLossError("full"));
  BatchResult expected;
  EXPECT_FALSE(RunLocalFarm(endless, {}, until_full(expected)).ok());
  EXPECT_EQ(total_, expected);
}

TEST_P(PieceCluster, ALostWorkerCostsOneWarningAndNoPiece) {
  EXPECT_EQ(Submit({kLongList}, Recorder([&] { workers_[1].reset(); })), absl::OkStatus());
  EXPECT_EQ(total_, ResultOf({kLongList}));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("lost worker " + addresses_[1].ToString())));
}

TEST_P(PieceCluster, ALostWorkersSweepGoesToAnother) {
  const PieceRequest request = {FullTable(23, 24)};
  EXPECT_EQ(Submit(request, Recorder([&] { workers_[1].reset(); })), absl::OkStatus());
  EXPECT_EQ(total_, ResultOf(request));
}

// Stopping a worker waits for its calls, and the sweeps that follow this seed would take minutes.
TEST_P(PieceCluster, AWorkerDropsTheSweepsOfAJobThatHasEnded) {
  const Query query = {.goal = Goal::kTable, .size = 48, .terms = 1};
  std::stop_source stop;
  const EventSink stop_in_a_sweep = [&](const JobEvent& event) {
    if (std::holds_alternative<SweepProgress>(event)) stop.request_stop();
    return absl::OkStatus();
  };
  const PieceRequest request = {query, {}, {0, 36}};
  const auto result = SubmitJob(cluster_, access_, request, stop_in_a_sweep, stop.get_token());
  EXPECT_EQ(StatusOf(result).code(), absl::StatusCode::kCancelled) << StatusOf(result);
  workers_.clear();
}

TEST_P(PieceCluster, WithEveryWorkerLostTheLastSeedAsksForTheRest) {
  const absl::Status status = Submit({kLongList}, Recorder([&] { workers_.clear(); }));
  EXPECT_EQ(status.code(), absl::StatusCode::kUnavailable);
  EXPECT_TRUE(RunLocalFarm({kLongList, {}, last_seed_}, {}, AddTo(total_)).ok());
  EXPECT_EQ(total_, ResultOf({kLongList}));
}

TEST_P(PieceCluster, RefusesAWrongTokenAndAJobOutOfRange) {
  EXPECT_THAT(Submit({{.size = kMaxSize + 1}}, Recorder()).ToString(),
              HasSubstr("1 to 32 squares"));
  access_.token = "another token";
  EXPECT_THAT(Submit({kShortCount}, Recorder()).ToString(), HasSubstr("wrong token"));
  EXPECT_THAT(growers_, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(DirectAndThroughACoordinator, PieceCluster, ::testing::Bool());

}  // namespace
}  // namespace ice::polyomino
