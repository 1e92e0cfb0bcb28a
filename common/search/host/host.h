#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/limits.h"
#include "common/base/memory_budget.h"
#include "common/search/host/partition_map.h"
#include "common/search/host/round.h"
#include "common/search/space/spec.h"

namespace ice {

// Takes bytes to the host in seat `host`. It may block, which is how back-pressure reaches the
// sender; no lock that Accept() needs is held meanwhile. An error ends the caller's work.
using KeySender = std::function<absl::Status(int host, std::string message)>;

using ShardSink = absl::FunctionRef<absl::Status(absl::string_view shard)>;

// One process's share of a search: the visited sets and frontiers of the partitions that it owns.
// It starts empty, under PartitionMap::OneHost(). Its seat is its number among the hosts.
//
// Every method is thread-safe. Accept() overlaps with anything; the others take turns. Every
// argument may come from the network: a bad one is InvalidArgument. ResourceExhausted means that
// the memory budget is spent, and DataLoss that the disk is full or failing. A host that may have
// dropped a position repeats its error from then on, so that it can never help to prove anything.
class SearchHost {
 public:
  // ResourceExhausted when the puzzle is too big to search. `memory` outlives the host. With a
  // `spill_folder` it may defer keys, so its driver must know how to have them settled.
  static absl::StatusOr<std::unique_ptr<SearchHost>> Create(const SearchSpec& spec, int seat,
                                                            MemoryBudget& memory,
                                                            const std::string& spill_folder = "");

  virtual ~SearchHost() = default;

  // Replaces the map, while nothing is under way or deferred. Once all hosts have the new one, a
  // round of RoundKind::kMove must follow.
  virtual absl::Status Place(Placement placement) = 0;

  // Plays this host's part of a round on up to `limits.threads` threads, the caller's included, and
  // obeys the deadline and the stop token. Keys that it owns are inserted; the rest have been given
  // to `send`, from any of those threads, by the time it returns.
  virtual absl::StatusOr<HostReport> Play(const RoundOrder& order, const Limits& limits,
                                          const KeySender& send) = 0;

  // Takes in what another host has sent, on the caller's thread. It may come before, during or
  // after this host's own part of that round, and in any order, but exactly once.
  virtual absl::Status Accept(absl::string_view message) = 0;

  // The stamp of each packed key on one side, or kUnseen. Deferred keys are unseen.
  virtual absl::StatusOr<std::vector<Stamp>> Lookup(Side side, absl::string_view keys) = 0;

  // Shows positions as shards, while nothing is under way. Deferred keys are left out.
  virtual absl::Status Export(Selection selection, ShardSink sink) = 0;

  // Takes in a shard from Export(), and sends on the keys that other hosts own. Each shard must
  // reach exactly one host, in any order.
  virtual absl::Status Import(absl::string_view shard, const KeySender& send) = 0;
};

}  // namespace ice
