#pragma once

#include <span>
#include <vector>

#include "common/plan/route/event.h"
#include "common/plan/route/terrain.h"

namespace ice {

// A slide along a line, between two places on it.
struct LineSlide {
  int from;
  int to;

  friend bool operator==(const LineSlide&, const LineSlide&) = default;
};

// Plans one line of the rim by itself, on the assumption that any bit can leave it at the start.
//
// Such a line gains no bit, and its bits keep their order. Each stops next to another, so a run of
// bits in the end can only grow from a *root*: a bit that would be in the run already if the
// bits around it were packed against it. Which bits are roots depends on how many leave before
// them, anywhere along the line. Local repair is slow to get that right, and dynamic programming
// does it at once. The plan leaves out a few runs if they have no root, and is empty if many do.
//
// `start` and `end` are the places of the bits, in increasing order. Takes linear time.
std::vector<LineSlide> PlanRimLine(std::span<const int> start, std::span<const int> end);

// Whether the cell is in a line of the rim that is long enough to need a plan.
bool IsInALongRimLine(const Board& board, Cell cell);

// The plans of all such lines, one after the other in time.
std::vector<MomentSlide> PlanRim(const Terrain& terrain);

}  // namespace ice
