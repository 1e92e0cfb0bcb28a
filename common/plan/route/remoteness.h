#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "common/plan/route/terrain.h"

namespace ice {

// Estimates for each cell how many slides it takes to bring a bit there from the start, or from
// there into the end.
//
// The estimate pretends that a bit, once it has been on a cell, is there for good and in nobody's
// way. A slide then costs one more than the dearer of its origin and its blocker, plus a share of
// the cheaper. That is the relaxed heuristic of classical planning, between its max and additive
// forms. It rises with each rung of the scaffolding that a cell needs.
//
// Costs 5 bytes per cell, and a queue of the lines that must be looked at again. Values only fall,
// one stretch of a line at a time, until none changes.
class Remoteness {
 public:
  enum class From : uint8_t { kStart, kEnd };

  // The terrain must outlive this.
  Remoteness(const Terrain& terrain, From from);

  static constexpr size_t kBytesPerCell = sizeof(float) + 1 + 2 * sizeof(Spot);

  // Takes one step, and returns how many cells it looked at: none once the values are final.
  int64_t Refine();

  // Huge where no bit can be.
  float At(Spot spot) const { return slides_[spot]; }

 private:
  struct Stale {
    Spot spot;
    bool in_row;
  };

  int64_t SeedNextRow();
  void MarkStale(Spot spot);
  void Lower(Spot spot, float slides);

  // Along the stretch of ice that begins at `first`.
  void SweepFromStart(Spot first, Direction direction);
  void SweepFromEnd(Spot first, Direction direction);

  const Terrain& terrain_;
  const From from_;
  std::vector<float> slides_;
  std::vector<uint8_t> stale_axes_;
  std::deque<Stale> stale_;
  int seeded_rows_ = 0;
};

}  // namespace ice
