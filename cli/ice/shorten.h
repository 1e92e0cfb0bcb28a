#pragma once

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

}  // namespace ice
