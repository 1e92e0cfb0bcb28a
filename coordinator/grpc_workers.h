#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "common/rpc/access.h"
#include "coordinator/roster.h"
#include "coordinator/worker_calls.h"

namespace ice {

// A pool of real workers: what the daemon serves from, and what ice-remote embeds. Thread-safe.
class GrpcWorkers : public WorkerCalls {
 public:
  GrpcWorkers(std::vector<Address> named, Access access);

  const Access& access() const { return access_; }
  Roster& roster() { return roster_; }

  absl::StatusOr<ClusterAnswer> RunEngines(const Member& member, const ClusterJob& job,
                                           const JobObserver& observer,
                                           const std::stop_token& stop) const override;
  std::unique_ptr<Epoch> NewEpoch(std::vector<Member> members,
                                  const std::stop_token& stop) const override;

 private:
  const Access access_;
  Roster roster_;
};

}  // namespace ice
