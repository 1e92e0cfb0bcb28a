#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "common/board/board.h"
#include "common/proof/find/pruning.h"

namespace ice {

enum class SearchGoal : uint8_t {
  kAnyMoves,     // Both sides, best estimate first.
  kFewestMoves,  // Both sides, a whole level at a time.
  kCount,        // Forward only, until every position has been seen. Ignores the end and pruning.
};

// All that defines one search. Plain data: every host derives the same keys and the same owners
// from equal specs, on any machine.
struct SearchSpec {
  SearchGoal goal = SearchGoal::kAnyMoves;
  Puzzle puzzle;
  std::shared_ptr<const Pruning> pruning = nullptr;  // Null leaves only the start's hull.
};

// The forward side grows from the start, the backward side from the end.
enum class Side : uint8_t { kForward, kBackward };

inline constexpr std::array kSides = {Side::kForward, Side::kBackward};

constexpr Side Other(Side side) {
  return side == Side::kForward ? Side::kBackward : Side::kForward;
}

template <typename T>
struct BySide {
  T forward = {};
  T backward = {};

  T& operator[](Side side) { return side == Side::kForward ? forward : backward; }
  const T& operator[](Side side) const { return side == Side::kForward ? forward : backward; }

  friend bool operator==(const BySide&, const BySide&) = default;
};

}  // namespace ice
