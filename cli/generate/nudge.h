// What the ways of making an impossible puzzle share.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/proof/find/invariants.h"
#include "common/proof/find/refutation.h"

namespace ice {

// A solvable puzzle that one nudge has made impossible.
struct NearMiss {
  Puzzle puzzle;
  Refutation why;
  int64_t tries = 0;
};

// Puts a bit on an empty cell nearby, against the rules.
struct Nudge {
  static constexpr int kUsualReach = 2;

  Cell from;
  Cell to;

  void ApplyTo(Board& board) const {
    board.Clear(from);
    board.Set(to);
  }
};

// Nothing if the cell that it draws is taken, or off the board.
inline std::optional<Nudge> NudgeAtRandom(const Board& board, Cell from, Random& random,
                                          int reach = Nudge::kUsualReach) {
  const Cell to = from + Cell{random.Between(-reach, reach), random.Between(-reach, reach)};
  if (!board.Contains(to) || board.Has(to)) return std::nullopt;
  return Nudge{from, to};
}

// Whether counting the bits, or seeing where they can never go, shows it to be impossible.
inline bool IsSeenAtAGlance(const Puzzle& puzzle) {
  constexpr std::array kGlances = {Invariant::kBitCount, Invariant::kHull,
                                   Invariant::kPartBitCount};
  return RefuteCheaply(puzzle, kGlances).has_value();
}

// Whether the proof is just that an outermost line has gained bits. A person soon sees that too, so
// a puzzle with any other proof is preferred.
inline bool CountsALine(const Refutation& why) {
  return std::holds_alternative<OuterLineGainsBits>(why.witness);
}

}  // namespace ice
