#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "common/board/geometry.h"

namespace ice {

// Onward from the start, or back from the end.
enum class Way : uint8_t { kForward, kBackward };

// Slides that lie on no path of this window's patterns.
struct ByWindow {
  std::vector<Cell> cells;  // In reading order.

  friend bool operator==(const ByWindow&, const ByWindow&) = default;
};

// Slides that need a bit, or ice, on a cell that can never have it, going that way from its board.
struct ByClosure {
  Way way = Way::kForward;

  friend bool operator==(const ByClosure&, const ByClosure&) = default;
};

// One step of a proof: some slides are in no solution.
struct Deduction {
  using Rule = std::variant<ByWindow, ByClosure>;

  Rule rule;
  int64_t deleted = 0;  // Those that no earlier step had deleted. Positive.

  friend bool operator==(const Deduction&, const Deduction&) = default;
};

// Steps that delete slides through one region of the board. Each may rest on those before it.
struct Chain {
  Rectangle region = {};
  std::vector<Deduction> steps = {};

  friend bool operator==(const Chain&, const Chain&) = default;
};

}  // namespace ice
