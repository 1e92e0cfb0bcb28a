#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "common/base/limits.h"
#include "common/base/waiting.h"
#include "common/proof/find/parts.h"
#include "common/solver/solver.h"
#include "common/solver/stats_recorder.h"
#include "common/solver/verdict.h"

namespace ice {

// A puzzle as its independent parts, and what is known of each. Whoever works on a part, a
// portfolio here or a worker elsewhere, settles it with a verdict; Join() makes them the whole
// puzzle's.
//
// Parts are numbered from 0. Thread-safe.
class SplitPuzzle {
 public:
  // Takes the steps that need no engine: the cheap facts, single lines, and the parts that the
  // checkpoint holds. The first three arguments must outlive it.
  SplitPuzzle(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits,
              StatsRecorder& recorder);

  const Puzzle& part(size_t index) const { return parts_[index].puzzle; }

  // The parts that are still worth working on. None once the puzzle is decided.
  std::vector<size_t> OpenParts() const;

  // Requested when every part is solved, or one is impossible.
  std::stop_token decided() const { return decided_.token(); }

  // Requested when the part needs no more work: it is solved, or the puzzle is decided.
  std::stop_token closed(size_t index) const { return states_[index].closed.token(); }

  // The first answer for a part counts, and its moves are remembered in the checkpoint. Giving up
  // leaves the part open for others, and only notes the reason.
  void Settle(size_t index, Verdict verdict);

  // Forgets the failure of each open part that was given up for lack of memory, so that it can have
  // another try. Returns whether there was such a part.
  bool ForgiveFullMemory();

  // Call it once, when nobody works on the parts any more.
  Verdict Join();

 private:
  struct PartState {
    explicit PartState(const std::stop_token& decided) : closed(decided) {}

    ChildStop closed;
    std::optional<Moves> moves;
    std::optional<GaveUp> failure;
  };

  void TakeCheapSteps(size_t index, StatsRecorder& recorder);
  void Keep(size_t index, Moves moves);
  void Decide(Verdict verdict);

  const SolveOptions& options_;
  const Limits& limits_;
  const Flag decided_;
  MemoryClaim boards_;
  MemoryClaim answer_;
  std::vector<Part> parts_;
  std::deque<PartState> states_;

  mutable std::mutex mutex_;
  size_t unsolved_ = 0;
  std::optional<Verdict>
      verdict_;  // Of the whole puzzle, if it did not come from solving every part.
};

}  // namespace ice
