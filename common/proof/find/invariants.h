// Cheap facts: proofs that take a few passes over the board's words.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "common/board/board.h"
#include "common/proof/find/pruning.h"
#include "common/proof/find/refutation.h"

namespace ice {

// Each is sound without the others.
enum class Invariant : uint8_t {
  kBitCount,      // No bit appears or vanishes.
  kHull,          // No bit leaves the start's hull.
  kPartBitCount,  // No bit changes its part.
  kOuterLines,    // No bit enters an outermost line of a part, and that line's gaps never split.
  kBrim,          // Between two full sides, no bit gets further along them than the outermost.
  kLastMove,      // A part's last move leaves a bit between a blocker and an empty cell.
  kOrigins,       // Every bit of a part's start lies on one of the Origins of its end.
};

inline constexpr std::array kInvariants = {
    Invariant::kBitCount, Invariant::kHull,     Invariant::kPartBitCount, Invariant::kOuterLines,
    Invariant::kBrim,     Invariant::kLastMove, Invariant::kOrigins};

// Looks at the whole puzzle and at each of its parts. Nothing means only that these facts do not
// decide it.
std::optional<Refutation> RefuteCheaply(const Puzzle& puzzle,
                                        std::span<const Invariant> invariants = kInvariants);

// Takes as changeable the cells that are both origins and in the hull. It leaves out the hull's
// corners on which the end has a bit: no bit can arrive there, so that one never moves. Lists no
// slides and no windows.
Pruning CheapPruning(const Puzzle& puzzle);

}  // namespace ice
