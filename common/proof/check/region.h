#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "common/board/board.h"
#include "common/board/move.h"
#include "common/proof/check/hull.h"

namespace ice::check {

// A row or a column of a region, read in one direction, and the slides along it that a solution may
// still use. Places 1 to `length` are its cells. Place 0 stands for every cell before them, and the
// places after `length` for every cell beyond; those may hold whatever a slide needs.
struct Track {
  static constexpr int kMaxLength = 62;
  using Places = std::bitset<kMaxLength + 2>;

  Cell before;  // The cell just before place 1.
  Direction direction = Direction::kEast;
  int length = 0;

  // stops[from][to]: a bit may slide from place `from` to `to`, against a blocker at `to + 1`.
  std::vector<Places> stops = {};

  Cell CellAt(int place) const { return Step(before, direction, place); }

  // For a cell in line with the track.
  int PlaceOf(Cell cell) const;
};

// The slides through a rectangle of the board. No solution uses one that has been deleted.
class Region {
 public:
  // Begins with every slide whose bit and blocker can lie in the hull of the start.
  Region(Rectangle box, const Hull& hull);

  Rectangle box() const { return box_; }

  // `cell` is in the box.
  Track& TrackThrough(Cell cell, Direction direction) { return tracks_[IndexOf(cell, direction)]; }

  bool IsDeleted(Slide slide) const;

  // Deletes the slides that no play can get to, forward from `root` or backward from it. Returns
  // how many.
  int64_t ApplyClosure(const Board& root, bool forward);

 private:
  size_t IndexOf(Cell cell, Direction direction) const;

  Rectangle box_;
  std::vector<Track> tracks_;
};

}  // namespace ice::check
