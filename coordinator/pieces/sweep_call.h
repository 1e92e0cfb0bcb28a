#pragma once

#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "common/cluster/net/endpoint.h"
#include "common/polyomino/farm/room.h"
#include "common/polyomino/matrix/sweep_hosts.h"

namespace ice {

// One worker as a host of a divided sweep; proto/ice/v1/sweeps.proto has the contract. Once the
// destructor has returned, a worker that is still there has freed the states. Not thread-safe.
class SweepCall {
 public:
  struct Offer {
    uint64_t host = 0;  // By which the other hosts ask for its states.
    int threads = 1;
    polyomino::Room room = {};
  };

  virtual ~SweepCall() = default;

  // Comes first.
  virtual absl::StatusOr<Offer> Open(const polyomino::Sweep& sweep) = 0;

  // Has it take over another host's states of some shards. Aborted if that host has failed.
  virtual absl::Status Fetch(const Endpoint& from, uint64_t host, const polyomino::Pass& pass,
                             std::span<const int> shards) = 0;

  // These three do what SweepHost's do.
  virtual absl::StatusOr<polyomino::PassResult> RunShards(const polyomino::Pass& pass,
                                                          const polyomino::Pass& next,
                                                          std::span<const int> shards) = 0;
  virtual absl::Status Read(const polyomino::Pass& pass, polyomino::StatesSink sink) = 0;
  virtual absl::Status Append(const polyomino::Pass& pass, int shard, absl::string_view bytes) = 0;
};

}  // namespace ice
