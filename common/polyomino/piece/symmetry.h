// The eight ways to turn and mirror a piece.

#pragma once

#include <array>
#include <span>
#include <utility>

namespace ice::polyomino {

// A free piece's symmetries. kAxis is one mirror along the grid, and kDiagonal one across it.
enum class SymmetryClass {
  kNone,
  kAxis,
  kDiagonal,
  kHalfTurn,
  kBothAxes,
  kBothDiagonals,
  kQuarterTurn,
  kAll,
};
inline constexpr int kSymmetryClasses = 8;

// Swaps the axes or not, and then reverses either, both or neither.
struct Symmetry {
  bool transpose = false;
  bool flip_x = false;
  bool flip_y = false;

  // Where the vector (x, y) goes.
  constexpr std::pair<int, int> operator()(int x, int y) const {
    if (transpose) std::swap(x, y);
    return {flip_x ? -x : x, flip_y ? -y : y};
  }

  friend bool operator==(const Symmetry&, const Symmetry&) = default;
};

inline constexpr Symmetry kIdentity = {};
inline constexpr Symmetry kMirrorX = {.flip_x = true};
inline constexpr Symmetry kMirrorY = {.flip_y = true};
inline constexpr Symmetry kHalfTurn = {.flip_x = true, .flip_y = true};
inline constexpr Symmetry kQuarterTurn = {.transpose = true, .flip_x = true};
inline constexpr Symmetry kQuarterTurnBack = {.transpose = true, .flip_y = true};
inline constexpr Symmetry kDiagonal = {.transpose = true};
inline constexpr Symmetry kAntidiagonal = {.transpose = true, .flip_x = true, .flip_y = true};

// Symmetries that are closed under composition, the identity first.
using Group = std::span<const Symmetry>;

inline constexpr std::array kIdentityAlone = {kIdentity};
inline constexpr std::array kTurns = {kIdentity, kQuarterTurn, kHalfTurn, kQuarterTurnBack};
inline constexpr std::array kFlips = {kIdentity, kMirrorX, kMirrorY, kHalfTurn};  // Rows stay rows.
inline constexpr std::array kAllSymmetries = {kIdentity,        kMirrorX,     kMirrorY,
                                              kHalfTurn,        kDiagonal,    kQuarterTurn,
                                              kQuarterTurnBack, kAntidiagonal};

inline constexpr std::array kOneAxis = {kIdentity, kMirrorY};
inline constexpr std::array kOneDiagonal = {kIdentity, kDiagonal};
inline constexpr std::array kHalfTurns = {kIdentity, kHalfTurn};
inline constexpr std::array kDiagonals = {kIdentity, kDiagonal, kAntidiagonal, kHalfTurn};

inline constexpr std::array<Group, kSymmetryClasses> kGroupsOfClasses = {
    kIdentityAlone, kOneAxis, kOneDiagonal, kHalfTurns, kFlips, kDiagonals, kTurns, kAllSymmetries};

// The symmetries of a piece of the class, in one of its orientations.
constexpr Group GroupOf(SymmetryClass symmetry) {
  return kGroupsOfClasses[static_cast<int>(symmetry)];
}

}  // namespace ice::polyomino
