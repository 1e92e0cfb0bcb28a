// How the coordinator's logic reaches workers. gRPC implements it, and so do the tests.

#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/job/result.h"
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

  // Gives up with ResourceExhausted when the engines did. Any other error is the worker's fault.
  virtual JobResult RunEngines(const Member& member, const JobRequest& request,
                               const EventSink& sink, const std::stop_token& stop) const = 0;

  // Enough to keep the worker's threads busy.
  virtual std::vector<polyomino::Grower> NewGrowers(const Member& member,
                                                    const polyomino::Query& query) const = 0;

  virtual std::unique_ptr<Epoch> NewEpoch(std::vector<Member> members,
                                          const std::stop_token& stop) const = 0;
};

}  // namespace ice
