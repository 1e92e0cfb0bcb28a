#pragma once

#include <string>
#include <vector>

#include "common/board/geometry.h"

namespace ice {

// Why a puzzle is impossible. Only a finished proof may make one.
struct Refutation {
  // One or two sentences without coordinates, which would not survive moving a part of a puzzle
  // back to its place. They speak of `cells` as "the marked cells".
  std::string reason;

  // The cells behind the proof. May be empty.
  std::vector<Cell> cells = {};
};

}  // namespace ice
