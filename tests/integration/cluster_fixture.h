#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/checkpoint/snapshot_store.h"
#include "common/cluster/rpc/server.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/job/stats.h"
#include "common/solver/verdict.h"
#include "worker/worker_service.h"

namespace ice {

enum class Mishap : uint8_t { kNone, kDrop, kDelay, kRepeat };

// A worker whose calls can be made to go wrong. Set the hooks while no job runs.
class FaultyWorker : public WorkerService {
 public:
  FaultyWorker(const Access& access, WorkerResources& resources);

  const Address& address() const { return server_->address(); }
  bool dead() const { return dead_; }

  // What happens to each parcel on its way in. Called from several threads.
  std::function<Mishap()> on_parcel = [] { return Mishap::kNone; };

  // Whether to die, for good, instead of obeying this order.
  std::function<bool(const v1::HostOrder&)> dies_at = [](const v1::HostOrder&) { return false; };

 private:
  grpc::Status Describe(grpc::ServerContext* context, const v1::DescribeRequest* request,
                        v1::WorkerInfo* reply) override;
  grpc::Status HostSearch(grpc::ServerContext* context,
                          grpc::ServerReaderWriter<v1::HostReply, v1::HostOrder>* stream) override;
  grpc::Status Link(grpc::ServerContext* context,
                    grpc::ServerReaderWriter<v1::LinkAck, v1::LinkMessage>* stream) override;

  std::atomic<bool> dead_ = false;
  std::unique_ptr<Server> server_;
};

// Workers in this process, and a client that embeds a coordinator for them.
class ClusterTest : public ::testing::Test {
 protected:
  static void SetUpTestSuite();

  FaultyWorker& AddWorker(size_t memory_limit = size_t{1} << 30, int threads = 1,
                          const std::string& spill_folder = "");
  void AddWorkers(int count);

  // Giving up is an error here. Also keeps the job's warnings and its last statistics.
  absl::StatusOr<Verdict> Submit(const JobRequest& job, const std::stop_token& stop = {});

  // By the search on the workers; 0, and a failed test, when there is no count.
  int64_t Count(const Board& board);

  // Whether every worker comes to hold no job and no memory.
  bool BecomesIdle() const;

  // Whether `condition` comes true within a minute.
  static bool Eventually(const std::function<bool()>& condition);

  std::unique_ptr<SnapshotStore> snapshots_;

  // Nothing in these tests falls silent, and a loaded machine must not seem to.
  const Access access_ = {.token = "secret", .peer_timeout = absl::Minutes(2)};
  Access client_access_ = access_;

  // These searches are too small to repay a second worker.
  ClusterSettings cluster_ = {.spread_after = absl::ZeroDuration()};
  std::deque<WorkerResources> resources_;
  std::deque<FaultyWorker> workers_;
  std::vector<std::string> warnings_;
  JobStats stats_;
};

}  // namespace ice
