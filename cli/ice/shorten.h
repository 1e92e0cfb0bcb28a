// What `ice` does about the length of an answer.

#pragma once

#include <cstdint>
#include <string>

#include "absl/time/time.h"
#include "cli/ice/job_flags.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// For --shorten: improves a solution until `deadline`, a signal, or the proof that none is shorter.
// Whatever goes wrong with that is only a warning, as there is an answer to print all the same.
// Progress and statistics go to standard error as the flags ask.
Moves ShortenAnswer(const Puzzle& puzzle, const Moves& moves, const JobFlags& flags,
                    absl::Time deadline);

// For a --shortest that has given up, after its search has proved `searched_least`: a phrase with
// the bounds on the fewest moves. It spends about 50 ms on the upper one.
std::string DescribeFewestMoves(const Puzzle& puzzle, int64_t searched_least,
                                const JobFlags& flags);

}  // namespace ice
