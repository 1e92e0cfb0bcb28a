// A refutation in words. The command line, the pictures and the GUI share them.

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/board/geometry.h"
#include "common/proof/find/refutation.h"

namespace ice {

// One or two sentences without coordinates, which speak of `cells` as "the marked cells".
struct Statement {
  std::string text;
  std::vector<Cell> cells = {};  // On the whole board. May be empty.
};

// The conclusion.
Statement ReasonFor(const Refutation& why);

// The steps that a window proof's conclusion rests on, in order. None for any other proof.
std::vector<Statement> StepsOf(const Refutation& why);

// A chain that is longer than this is only described: how long it is, and how to get it.
inline constexpr size_t kMostStepsShown = 20;
std::string DescribeLongChain(size_t steps);

}  // namespace ice
