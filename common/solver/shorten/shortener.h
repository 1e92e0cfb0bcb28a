#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/proof/find/parts.h"
#include "common/solver/shorten/part_shortener.h"

namespace ice {

// The fewest moves that solve a puzzle lie between `least` and `best`.
struct ShortenProgress {
  int64_t least = 0;  // Proved.
  int64_t best = 0;   // Of the shortest solution known.
  Effort effort = 0;
};

struct ShortenOptions {
  uint64_t seed = 0;

  // Whether the exact search gets a share of the time. Of several shorteners one is enough.
  bool searches = true;

  // Called about ten times a second, one call at a time, from any thread. Optional.
  std::function<void(const ShortenProgress&)> on_progress = {};

  // As in SolveOptions.
  std::function<void(absl::FunctionRef<void()> turn)> run_turn = {};
};

// Makes a solution shorter for as long as it is given, on any number of threads, and always has
// the best so far to show. The puzzle's parts take turns. Thread-safe.
class Shortener {
 public:
  // `puzzle` and `memory` must outlive the shortener.
  Shortener(const Puzzle& puzzle, ShortenOptions options, MemoryBudget& memory);

  // Takes a solution, or those of its parts that are shorter than the best so far. Call it before
  // anything else. InvalidArgument, with nothing changed, if the moves do not solve the puzzle.
  absl::Status Offer(const Moves& moves);

  // Works until `deadline`, which also sets the pace of cooling, or until a stop request, or until
  // the bounds meet. One call at a time. ResourceExhausted if a part had to be left for lack of
  // memory.
  absl::Status Run(int threads, absl::Time deadline, const std::stop_token& stop);

  ShortenProgress progress() const;

  // The caller should replay them before they are printed.
  Moves Best() const;

 private:
  void TakeTurns(const PartShortener::Turns& turns, absl::Time began);

  const Puzzle& puzzle_;
  const ShortenOptions options_;
  const std::vector<Part> parts_;
  MemoryBudget search_memory_;
  std::deque<PartShortener> shorteners_;  // One for each part.

  std::mutex mutex_;
  std::deque<PartShortener*> queue_;  // The parts that may yet get shorter, in turn.
  absl::Time next_report_ = absl::InfinitePast();
};

}  // namespace ice
