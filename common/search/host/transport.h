#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/search/host/round.h"

namespace ice {

// How the driver reaches the hosts of one search, which were created from its spec with seats 0 to
// hosts() - 1. Called from one thread at a time. Any error ends the search without a verdict.
class SearchTransport {
 public:
  virtual ~SearchTransport() = default;

  virtual int hosts() const = 0;

  // Calls SearchHost::Import() on one host. It may return early, if the next RunRound() waits for
  // the shard to be in before any host starts.
  virtual absl::Status Import(int host, std::string shard) = 0;

  // Calls SearchHost::Expand() on all hosts at once and returns their reports, by seat. This is the
  // barrier: on return, SearchHost::Accept() has returned OK for every batch of the round.
  //
  // One call per host is enough, in which it expands and then waits until its own batches are
  // acknowledged. A report need not count batches that came after it was made: the driver concludes
  // only from a round in which nobody expanded, and checks that every key sent was accepted.
  virtual absl::StatusOr<std::vector<HostReport>> RunRound(const RoundOrder& order) = 0;

  // Calls SearchHost::Lookup() on one host.
  virtual absl::StatusOr<std::vector<Stamp>> Lookup(int host, Side side,
                                                    absl::string_view keys) = 0;
};

}  // namespace ice
