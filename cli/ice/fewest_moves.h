#pragma once

#include <cstdint>
#include <string>

#include "cli/ice/job_flags.h"
#include "common/board/board.h"

namespace ice {

// For a --shortest that has given up, after its search has proved `searched_least`: a phrase with
// the bounds on the fewest moves. It spends about 50 ms on the upper one.
std::string DescribeFewestMoves(const Puzzle& puzzle, int64_t searched_least,
                                const JobFlags& flags);

}  // namespace ice
