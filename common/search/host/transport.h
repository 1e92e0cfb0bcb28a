#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/search/host/host.h"
#include "common/search/host/partition_map.h"
#include "common/search/host/round.h"

namespace ice {

// How the driver reaches the hosts of one search, which were created from its spec with seats 0 to
// hosts() - 1. Seats may be added between calls. One that owns nothing may be vacant, and reports
// zeros. Called from one thread at a time. Any error ends the search without a verdict.
class SearchTransport {
 public:
  virtual ~SearchTransport() = default;

  virtual int hosts() const = 0;

  // Calls SearchHost::Place() on every host, and waits for all.
  virtual absl::Status Place(const Placement& placement) = 0;

  // Calls SearchHost::Import() on one host. It may return early, if the shard and what is sent on
  // of it are in by the end of the next RunRound().
  virtual absl::Status Import(int host, absl::string_view shard) = 0;

  // Calls SearchHost::Play() on all hosts at once. Orders and reports are by seat. This is the
  // barrier: on return, SearchHost::Accept() has returned OK for every message of the round.
  //
  // One call per host is enough, in which it plays and then waits until its own messages are
  // acknowledged. A report need not count messages that came after it was made: the driver
  // concludes only from a round in which nothing was sent, and checks that every key sent was
  // accepted.
  virtual absl::StatusOr<std::vector<HostReport>> RunRound(std::span<const RoundOrder> orders) = 0;

  // Calls SearchHost::Lookup() on one host.
  virtual absl::StatusOr<std::vector<Stamp>> Lookup(int host, Side side,
                                                    absl::string_view keys) = 0;

  // Calls SearchHost::Export() on every host, and `sink` on the caller's thread.
  virtual absl::Status Export(Selection selection, ShardSink sink) = 0;
};

}  // namespace ice
