#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/status/status.h"
#include "common/board/board.h"
#include "common/proof/find/pruning.h"
#include "common/search/space/spec.h"

namespace ice {

// InvalidArgument unless the parts of the spec fit together well enough to be used safely.
absl::Status CheckSpec(const SearchSpec& spec);

// The part of the board that a search plays on. A position is the set of changeable cells that
// hold a bit; the bits on other cells are walls, which block but never move.
struct Field {
  // The largest box that gets tables with an entry for each cell. On a larger one, keys are cell
  // lists and the slides and windows are ignored.
  static constexpr int64_t kMaxTabulatedCells = int64_t{1} << 20;

  // `spec` has passed CheckSpec().
  explicit Field(const SearchSpec& spec);

  // Whether `board` has the same walls and the same number of bits.
  bool Admits(const Board& board) const;

  // The cells of the box are numbered in reading order.
  int area() const { return box.width * box.height; }
  int NumberOf(Cell cell) const { return (cell.y - box.y) * box.width + cell.x - box.x; }
  Cell CellOf(int number) const { return {box.x + number % box.width, box.y + number / box.width}; }
  bool tabulated() const { return area() <= kMaxTabulatedCells; }

  bool IsChangeable(Cell cell) const { return changeable.Contains(cell) && changeable.Has(cell); }

  std::shared_ptr<const Pruning> pruning;  // Null when there is none to use.
  Board changeable;                        // Never full of bits: then nothing could change.
  Board walls;
  int64_t cells = 0;  // Changeable ones.
  int64_t bits = 0;   // On those.
  Rectangle box;      // Around the changeable cells, and the walls that they can touch.
};

}  // namespace ice
