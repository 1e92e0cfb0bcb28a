// Counts pieces by a transfer matrix: it decides one cell after another, and keeps only the number
// of ways to reach each boundary with each number of squares. The cost grows by about half for each
// square, where enumeration's grows fourfold.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "common/base/limits.h"
#include "common/polyomino/matrix/bounds.h"
#include "common/polyomino/matrix/sweep.h"

namespace ice::polyomino {

// Indexed by the number of squares.
using CountsBySize = std::array<absl::uint128, kMaxCountedSize + 1>;

// Runs one sweep, a little at a time. Between those times it can be saved. Not thread-safe.
class Sweeper {
 public:
  // How far a sweep has come. A *stage* is a few slots of one row.
  struct Position {
    int row = 0;
    int first_slot = 0;
    int end_slot = 0;
    uint64_t states = 0;  // That the stage began with.
    uint64_t steps = 0;   // Boundaries that were taken past a cell.
    CountsBySize pieces = {};
  };

  // A boundary, and the ways to reach it with `least` squares and each number after that.
  struct SavedState {
    Boundary boundary;
    bool past_stage = false;
    int least = 0;
    std::span<const absl::uint128> counts;
  };

  // The budget must outlive the sweeper.
  static std::unique_ptr<Sweeper> Of(const Sweep& sweep, MemoryBudget& budget, Bounds bounds = {});

  virtual ~Sweeper() = default;

  // Takes about `steps` on each of limits.threads threads. After ResourceExhausted the sweeper is
  // of no more use; after an error of `limits` it is whole.
  virtual absl::Status Advance(uint64_t steps, const Limits& limits) = 0;

  // Then position().pieces is the result.
  virtual bool finished() const = 0;

  virtual const Sweep& sweep() const = 0;
  virtual const Position& position() const = 0;

  // With position(), these are all that a sweeper knows once it has advanced.
  virtual void ForEachState(absl::FunctionRef<void(const SavedState&)> visit) const = 0;

  // Give a new sweeper another's position, and then its states. InvalidArgument for what no sweeper
  // could have had, and ResourceExhausted.
  virtual absl::Status Restore(const Position& position) = 0;
  virtual absl::Status Restore(const SavedState& state) = 0;
};

}  // namespace ice::polyomino
