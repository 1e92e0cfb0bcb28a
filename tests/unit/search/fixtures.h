// What the tests of the search share.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/search/driver/driven_search.h"
#include "common/search/host/host.h"
#include "tests/support/search_cases.h"

namespace ice {

// Hosts in this process, which exchange the same bytes as workers do.
class InProcessHosts final : public SearchTransport {
 public:
  struct Options {
    int hosts = 2;
    int threads = 1;          // For each host.
    bool concurrent = false;  // Otherwise the hosts play a round one after the other.
    size_t memory_each = MemoryBudget::kUnlimited;
    std::string spill_folder = {};

    // How many times to deliver each message. Once, if absent.
    std::function<int()> deliveries = {};
  };

  InProcessHosts(SearchSpec spec, Options options);

  void AddHost();

  int hosts() const override { return static_cast<int>(hosts_.size()); }
  absl::Status Place(const Placement& placement) override;
  absl::Status Import(int host, absl::string_view shard) override;
  absl::Status Export(Selection selection, ShardSink sink) override;
  absl::StatusOr<std::vector<HostReport>> RunRound(std::span<const RoundOrder> orders) override;
  absl::StatusOr<std::vector<Stamp>> Lookup(int host, Side side, absl::string_view keys) override;

 private:
  absl::Status Deliver(const std::function<absl::Status()>& once) const;

  const SearchSpec spec_;
  const Options options_;
  const KeySender send_;
  std::vector<std::unique_ptr<MemoryBudget>> budgets_;
  std::vector<std::unique_ptr<SearchHost>> hosts_;
};

// Deals the partitions out in turn, and takes all of a key's bits for the mask.
PartitionMap EvenMap(KeyShape shape, int hosts);

// Gives each partition to any of the hosts, and takes any half of a key's bits for the mask.
PartitionMap RandomMap(KeyShape shape, int hosts, Random& random);

// Advances until there is a result or an error.
absl::StatusOr<SearchResult> Finish(Search& search, Effort effort = 10'000);
absl::StatusOr<SearchResult> RunSearch(const SearchSpec& spec, const Limits& limits = {});

// Runs `local_rounds` here and the rest on `hosts`, under an EvenMap().
absl::StatusOr<SearchResult> RunSearchOn(SearchTransport& hosts, const SearchSpec& spec,
                                         int local_rounds = 0, Effort effort = 10'000);

int64_t CountOf(const absl::StatusOr<SearchResult>& result);

SearchSpec CountSpec(const Board& start);

// Empty when `result` is right, given the oracle's `fewest` moves. Otherwise what is wrong.
std::string Disagreement(const SearchSpec& spec, const absl::StatusOr<SearchResult>& result,
                         std::optional<int> fewest);

// Takes turns among shapes that need each kind and width of key, with few enough positions for the
// oracle.
Board AwkwardBoard(int turn, Random& random);

// Half are solvable by construction. The others have one bit misplaced inside the start's hull.
Puzzle PuzzleFrom(const Board& start, Random& random);

// What the window proofs leave of a puzzle. Null when they refute it.
std::shared_ptr<const Pruning> ProvedPruning(const Puzzle& puzzle);

// Boards with some tens of thousands of positions, and keys of one word and of two.
Board NarrowMidsizeBoard();
Board WideMidsizeBoard();

}  // namespace ice
