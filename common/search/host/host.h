#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/limits.h"
#include "common/base/memory_budget.h"
#include "common/search/host/round.h"
#include "common/search/space/spec.h"

namespace ice {

// A host's place among the hosts of one search.
struct Seat {
  static constexpr int kMaxHosts = 4096;

  int index = 0;
  int count = 1;
};

// Takes bytes to the host in seat `host`. It may block, which is how back-pressure reaches the
// sender; no lock that Accept() needs is held meanwhile. An error ends the caller's work.
using BatchSender = std::function<absl::Status(int host, std::string batch)>;

// One process's share of a search: the positions that hash to its seat, as partitions of both
// visited sets, and the frontiers among them. It starts empty.
//
// Every method is thread-safe. Accept() overlaps with anything; the others take turns. Every
// argument may come from the network: a bad one is InvalidArgument. ResourceExhausted means that
// the memory budget is spent. A host that may have dropped a position repeats its error from then
// on, so that it can never help to prove anything.
class SearchHost {
 public:
  // ResourceExhausted when the puzzle is too big to search. `memory` outlives the host.
  static absl::StatusOr<std::unique_ptr<SearchHost>> Create(const SearchSpec& spec, Seat seat,
                                                            MemoryBudget& memory);

  virtual ~SearchHost() = default;

  // Plays this host's part of a round on up to `limits.threads` threads, the caller's included, and
  // obeys the deadline and the stop token. Successors that it owns are inserted; the rest have been
  // given to `send`, from any of those threads, by the time it returns.
  virtual absl::StatusOr<HostReport> Expand(const RoundOrder& order, const Limits& limits,
                                            const BatchSender& send) = 0;

  // Inserts a batch from another host's Expand(), on the caller's thread. It may come before,
  // during or after this host's own part of that round, and in any order, but exactly once.
  virtual absl::Status Accept(absl::string_view batch) = 0;

  // The stamp of each packed key on one side, or kUnseen.
  virtual absl::StatusOr<std::vector<Stamp>> Lookup(Side side, absl::string_view keys) = 0;

  // Sends all that this host holds, as shards, to the owners among `hosts` new hosts.
  virtual absl::Status Export(int hosts, const BatchSender& send) = 0;

  // Takes in a shard from Export(), before the first round. In any order, but exactly once.
  virtual absl::Status Import(absl::string_view shard) = 0;
};

}  // namespace ice
