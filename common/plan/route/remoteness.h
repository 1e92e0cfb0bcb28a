#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/board/board.h"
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
// Values only fall, until none changes. Rounds over the rows and over the columns take turns, and
// sweep only the stretches of ice in which a value has fallen.
class Remoteness {
 public:
  enum class From : uint8_t { kStart, kEnd };

  // The terrain must outlive this.
  Remoteness(const Terrain& terrain, From from);

  static constexpr size_t kBytesPerCell = sizeof(float) + 1;

  // Takes one step, and returns how many cells it looked at: none once the values are final.
  int64_t Refine();

  // Huge where no bit can be.
  float At(Spot spot) const { return slides_[spot]; }

 private:
  // The cells whose values have fallen since their rows, or their columns, were swept.
  class StaleLines {
   public:
    StaleLines(int lines, int length) : places_(length, lines), listed_(lines) {}

    void Mark(int line, int place);

    // The lines with marks, in order, so that each finds the cache filled by its neighbour.
    std::vector<int> TakeLines();

    // Calls `visit(int place)` for the line's marks, in order, and removes them.
    template <typename Visitor>
    void TakePlaces(int line, Visitor visit);

   private:
    Board places_;
    std::vector<bool> listed_;
    std::vector<int> lines_;
    std::vector<uint64_t> taken_;
  };

  int64_t SeedNextRow();
  int64_t SweepLine(int line);
  void Lower(Spot spot, float slides);

  // Along the stretch of ice that begins at `first`. They return its last cell.
  Spot SweepFromStart(Spot first, Direction direction);
  Spot SweepFromEnd(Spot first, Direction direction);

  const Terrain& terrain_;
  const From from_;
  std::vector<float> slides_;
  StaleLines stale_rows_;
  StaleLines stale_columns_;
  std::vector<int> round_;  // The lines that are left of it.
  bool round_is_of_rows_ = false;
  int seeded_rows_ = 0;
};

}  // namespace ice
