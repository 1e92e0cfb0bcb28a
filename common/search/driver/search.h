#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/search/host/transport.h"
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

// As of the last round; exact once a side has run dry.
struct SearchStats {
  BySide<int64_t> visited = {};
  BySide<int64_t> frontier = {};
  int64_t expanded = 0;
  int64_t generated = 0;
  int64_t rounds = 0;
  Effort effort = 0;
  std::vector<int64_t> visited_by_host = {};

  int64_t positions() const { return visited.forward + visited.backward; }
};

// The complete bidirectional search. It begins on one host in this process, and can be handed over
// to any number of others; the same driver runs its rounds before and after.
//
// Creating one costs a few microseconds for a small board. Memory is claimed as the search grows,
// and threads start when a round is big enough to share. With one thread it repeats exactly. Not
// thread-safe, but successive calls may come from different threads.
class Search {
 public:
  // ResourceExhausted, at once, when the puzzle is too big to search.
  static absl::StatusOr<std::unique_ptr<Search>> Create(const SearchSpec& spec,
                                                        const Limits& limits);

  virtual ~Search() = default;

  // Runs rounds until about `effort` is spent, summed over all threads and hosts, and at least one.
  // An error (ResourceExhausted, a limit, or the transport's) is final, says nothing about the
  // puzzle, and frees the local host's memory.
  virtual absl::StatusOr<SearchResult> Advance(Effort effort) = 0;

  // Replaces `limits.threads` from the next round on.
  virtual void SetThreads(int threads) = 0;

  // Moves every position to the empty hosts behind `transport`, checks that all arrived, and frees
  // the local host. At most once, at any time before a result. `transport` must outlive the last
  // Advance(). A round is never bigger than one Advance(), so give those 100,000 or more per remote
  // thread. After losing a host, start again with a new Search.
  virtual absl::Status HandOver(SearchTransport& transport) = 0;

  virtual const SearchStats& stats() const = 0;
};

// The number of positions that can be reached from `start`, itself included. `on_progress` is
// optional, and is called on the caller's thread some tens of times a second, and once at the end.
absl::StatusOr<int64_t> Explore(const Board& start, const Limits& limits,
                                const std::function<void(const SearchStats&)>& on_progress = {});

}  // namespace ice
