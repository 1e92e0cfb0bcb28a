#pragma once

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/search/driver/search_storage.h"
#include "common/search/space/space.h"
#include "common/search/space/spec.h"

namespace ice {

struct StillSearching {};

struct FoundMoves {
  Moves moves;
};

// One side has expanded every position that it can reach, and met nothing: the puzzle is
// impossible. For SearchGoal::kCount, `positions` is the answer.
struct RanDry {
  Side side = Side::kForward;
  int64_t positions = 0;
};

using SearchResult = std::variant<StillSearching, FoundMoves, RanDry>;

// As of the last round; exact once a side has run dry. They go on from a snapshot's.
struct SearchStats {
  BySide<int64_t> visited = {};
  BySide<int64_t> frontier = {};
  int64_t expanded = 0;
  int64_t generated = 0;
  int64_t rounds = 0;
  Effort effort = 0;

  // When counting: how many positions need 0, 1, 2... moves. Whole depths only, and exact.
  std::vector<int64_t> by_depth = {};

  // For the fewest moves: no solution has fewer than this.
  int64_t least_moves = 0;

  int64_t positions() const { return visited.forward + visited.backward; }
};

using PositionVisitor = absl::FunctionRef<absl::Status(const Difference& from_root)>;

// The complete bidirectional search.
//
// Creating one costs a few microseconds for a small board. Memory is claimed as the search grows,
// and threads start when a round is big enough to share. With one thread it repeats exactly. Not
// thread-safe, but successive calls may come from different threads.
class Search {
 public:
  // A search in this process, which carries on from its snapshot if the storage has one.
  // ResourceExhausted, at once, when the puzzle is too big to search.
  static absl::StatusOr<std::unique_ptr<Search>> Create(const SearchSpec& spec,
                                                        const Limits& limits,
                                                        const SearchStorage& storage = {});

  virtual ~Search() = default;

  // Runs rounds until about `effort` is spent, summed over all threads and hosts, and at least one.
  // An error (ResourceExhausted, a limit, or the transport's) is final, says nothing about the
  // puzzle, and frees the local host's memory.
  //
  // With a snapshot store it saves itself at the store's interval, and before it obeys a limit.
  virtual absl::StatusOr<SearchResult> Advance(Effort effort) = 0;

  // For a search that will get no further turn: saves it, if its store says that the job was
  // interrupted. The store knows of any failure to write.
  virtual void SaveIfInterrupted() = 0;

  // Replaces `limits.threads` from the next round on.
  virtual void SetThreads(int threads) = 0;

  // After RanDry: shows each visited position of a side once, in any order, until `visit` fails.
  virtual absl::Status ForEachPosition(Side side, PositionVisitor visit) = 0;

  // The spec's, or else the snapshot's. May be null.
  virtual std::shared_ptr<const Pruning> pruning() const = 0;

  // Whether to give this search up for one with that pruning. Never, once it is large.
  virtual bool WorthRestartingWith(const Pruning* pruning) const = 0;

  virtual const SearchStats& stats() const = 0;
};

}  // namespace ice
