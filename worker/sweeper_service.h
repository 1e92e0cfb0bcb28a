#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "common/cluster/net/access.h"
#include "common/cluster/net/admission.h"
#include "ice/v1/sweeps.grpc.pb.h"
#include "worker/resources.h"

namespace ice {

// The service ice.v1.Sweeper. The arguments must outlive it.
class SweeperService : public v1::Sweeper::Service {
 public:
  using Stream = grpc::ServerReaderWriter<v1::SweepReply, v1::SweepOrder>;

  SweeperService(const Access& access, WorkerResources& resources)
      : access_(access), resources_(resources) {}

  grpc::Status Host(grpc::ServerContext* context, Stream* stream) override;
  grpc::Status Give(grpc::ServerContext* context, const v1::StatesRequest* request,
                    grpc::ServerWriter<v1::States>* stream) override;

 private:
  class HostedSweep;

  // Each other host of a sweep makes one call at a time.
  static constexpr int kMostGivingCalls = 1024;

  // Null if that host's call has ended.
  std::shared_ptr<HostedSweep> Find(uint64_t id);

  const Access& access_;
  WorkerResources& resources_;
  Admission giving_calls_ = {kMostGivingCalls, "calls for states"};
  std::mutex mutex_;
  std::map<uint64_t, std::shared_ptr<HostedSweep>> hosts_;
};

}  // namespace ice
