// Piece jobs on workers that are calls in this process.

#include <gtest/gtest.h>

#include <atomic>
#include <set>
#include <string>
#include <vector>

#include "coordinator/run_job.h"
#include "tests/unit/coordinator/fake_pool.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

// Worker 1 has one thread and grows a few batches. Any other has many, and grows all that it gets.
class UnequalWorkers : public WorkerCalls {
 public:
  std::vector<Grower> NewGrowers(const Member& member, const Query& query,
                                 const ProgressSink& /*on_progress*/) const override {
    const bool small = member.info.id == 1;
    const Grower grow = [=, this](auto seeds, const Limits& limits) -> absl::StatusOr<BatchResult> {
      if (small && batches_left_-- <= 0) return absl::UnavailableError("unplugged");
      absl::StatusOr<BatchResult> result = Grow(query, seeds, limits);
      if (result.ok()) result->worker = member.endpoint.ToString();
      return result;
    };
    return std::vector<Grower>(small ? 1 : 8, grow);
  }

  Verdict RunEngines(const Member& /*member*/, const JobRequest& /*request*/,
                     const EventSink& /*sink*/, SnapshotStore* /*snapshots*/,
                     const std::stop_token& /*stop*/) const override {
    return absl::UnimplementedError("");
  }

  std::unique_ptr<SweepCall> NewSweepCall(const Member& /*member*/,
                                          const std::stop_token& /*stop*/) const override {
    return nullptr;
  }

  std::unique_ptr<Epoch> NewEpoch(const SearchSpec& /*spec*/,
                                  const std::stop_token& /*stop*/) const override {
    return nullptr;
  }

 private:
  mutable std::atomic<int> batches_left_ = 3;
};

TEST(PieceFarm, ABiggerWorkerThatJoinsFinishesWhatALostOneBegan) {
  const PieceRequest request = {{Goal::kList, Kind::kFree, 11}};
  for (const absl::Duration every : {absl::Milliseconds(1), absl::Hours(1)}) {
    Roster roster = FakeRoster(1);
    BatchResult total;
    std::set<std::string> workers;
    const EventSink sink = [&](const JobEvent& event) {
      if (!std::holds_alternative<Delivery>(event)) return absl::OkStatus();
      const auto& delivery = std::get<Delivery>(event);
      if (workers.empty()) roster.Add({"w", 2});
      workers.insert(delivery.result.worker);
      return AddTo(total)(delivery);
    };
    const UnequalWorkers calls;
    const WorkerPool pool = {.roster = roster, .calls = calls, .roll_call_every = every};
    EXPECT_EQ(StatusOf(RunClusterJob(request, pool, {}, sink)), absl::OkStatus());
    EXPECT_EQ(total, ResultOf(request));
    EXPECT_EQ(workers.size(), 2U);
  }
}

}  // namespace
}  // namespace ice::polyomino
