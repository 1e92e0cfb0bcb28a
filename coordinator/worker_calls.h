// How the coordinator's logic reaches workers. gRPC implements it, and so do the tests.

#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "common/handover/job.h"
#include "common/search/host/transport.h"
#include "common/search/space/spec.h"
#include "coordinator/fault.h"
#include "coordinator/team.h"

namespace ice {

// One attempt at a search, on one set of workers. They hold its positions until it is destroyed.
// After an error every call fails: ResourceExhausted when a worker is full.
class Epoch : public SearchTransport {
 public:
  // Seats the workers and links them with each other. Call it first.
  virtual absl::Status Open(const SearchSpec& spec) = 0;

  // Empty unless an error was down to workers or links, in which case another epoch may succeed.
  virtual Fault fault() const = 0;

  // By seat, as of the last round.
  virtual std::vector<int64_t> bytes_sent() const = 0;
};

// Thread-safe. Everything ends soon after a stop request.
class WorkerCalls {
 public:
  virtual ~WorkerCalls() = default;

  // ResourceExhausted when the engines gave up. Any other error is the worker's fault.
  virtual absl::StatusOr<ClusterAnswer> RunEngines(const Member& member, const ClusterJob& job,
                                                   const JobObserver& observer,
                                                   const std::stop_token& stop) const = 0;

  virtual std::unique_ptr<Epoch> NewEpoch(std::vector<Member> members,
                                          const std::stop_token& stop) const = 0;
};

}  // namespace ice
