// In a nearly bare yard few bits of a backward front can be shifted at all. A lone one cannot, and
// one against a wall can only cross to the other side. Hauls find no props there, and waste the few
// that there are.
//
// But a bit in a corner, a *rook*, can go anywhere along its two walls. When it goes along a line
// it stops before the first bit, which carries on in its place, and so on to the far wall. Such a
// shunt moves each bit of the line one cell toward where the rook came from. So circuits of the
// walls bring any other bit there into a corner, and shunts down a column bring any bit to the
// ceiling.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/plan/build/front.h"
#include "common/plan/build/progress.h"
#include "common/plan/build/yard.h"

namespace ice::build {

// Prepares a nearly bare yard of a backward front for the printer: it frees the first rows, and
// begins the pile. Only getting the first rook takes luck.
class Muster {
 public:
  // The front must outlive the muster. It may shift bits in any row of the yard.
  Muster(Front& front, const Yard& yard, uint64_t seed);

  static bool Suits(const Board& position, const Yard& yard);

  // Makes one shunt, or one try at a first rook.
  Progress Advance();

  Effort effort() const;

 private:
  // Sides are numbered in the order of a circuit, from the pile's corner down. Each begins at a
  // corner.
  Cell CornerOf(int side) const;
  Direction DirectionOf(int side) const;

  int CountRooks() const;
  bool HasBitOnAWall();
  bool CanGainRooks();

  bool TryForARook();
  bool ShiftAtRandom(Cell& bit);
  int CountContacts(Cell cell) const;

  void Shunt(Cell rook, Direction direction);
  void ContinueCircuit();
  std::optional<Cell> FindHighestBit(int rows);
  void Dislodge(Cell place);
  void BeginPile();

  Front& front_;
  const Yard yard_;
  QuickRandom random_;
  int tries_ = 0;
  int64_t looks_ = 0;
};

}  // namespace ice::build
