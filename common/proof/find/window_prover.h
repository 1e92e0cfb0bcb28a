#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/base/limits.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/proof/find/pruning.h"
#include "common/proof/find/refutation.h"

namespace ice {

class RegionProver;

enum class ProofState : uint8_t {
  kWorking,
  kRefuted,
  kExhausted,    // No window has more to say. The puzzle may be either way.
  kOutOfMemory,  // The windows that fit in memory have no more to say. Larger ones might.
};

struct WindowOptions {
  // Windows hold at most this many cells that can still change.
  int max_cells = 24;

  // A longer side of the board is cut into overlapping regions. From 3 to 62.
  int region_side = 62;

  // Whether to delete the slides that no play can get to, as well.
  bool use_closure = true;
};

// Proves puzzles impossible by window proofs (see RegionProver), with ever larger windows, and on
// the way finds out what a search may skip.
//
// Holds the start's hull and one region at a time, which takes 9 MB at most. The constructor does
// no work. Not thread-safe.
class WindowProver {
 public:
  // The puzzle and the budget must outlive the prover.
  WindowProver(const Puzzle& puzzle, MemoryBudget& memory, WindowOptions options = {});
  ~WindowProver();

  // Works for about this long. How the effort is split into calls changes no result. The first call
  // computes the hull without a pause, which is past a millisecond from some 4 million cells on.
  ProofState Advance(Effort effort);

  // Only after kRefuted.
  const Refutation& refutation() const { return refutation_; }

  // Tells a search when pruning() is worth fetching again. It rises when a size of window has
  // settled and slides were deleted since the last rise. It stays 0 for a board of several regions.
  int pruning_version() const { return pruning_version_; }

  // All that is known now, which is at least the CheapPruning. Each call builds a new one.
  std::shared_ptr<const Pruning> pruning() const;

  Effort effort() const { return effort_; }

  // "1234 windows of up to 12 cells".
  std::string Describe() const;

 private:
  bool IsOneRegion() const;
  void Step();
  void Prepare();
  void EnterRegion();
  void FinishRegion();
  void RaiseLevel();

  const Puzzle& puzzle_;
  const WindowOptions options_;
  MemoryClaim claim_;
  ProofState state_ = ProofState::kWorking;
  Refutation refutation_;

  std::optional<Board> hull_;
  std::vector<Rectangle> regions_;
  size_t next_region_ = 0;
  std::unique_ptr<RegionProver> region_;
  int level_ = 0;  // Every region gets windows up to kWindowSizes[level_] before that rises.

  Effort effort_ = 0;
  int pruning_version_ = 0;
  int64_t deletions_at_version_ = 0;
  int64_t windows_of_past_regions_ = 0;
};

}  // namespace ice
