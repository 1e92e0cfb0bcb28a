// The moves of finished parts and stages, kept among a job's snapshots. They are found by the
// content of their puzzle, so it does not matter which run, engine or machine finished them.
//
// Both functions do nothing when `options` has no snapshots. Thread-safe.

#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/solver/solver.h"

namespace ice {

// The names of these snapshots begin with this, and those of searches never do.
inline constexpr absl::string_view kFinishedWorkPrefix = "moves";

// The moves have been replayed. Any that cannot be read, or do not solve the puzzle, are left out.
std::optional<Moves> RecallMoves(const SolveOptions& options, const Puzzle& puzzle);

// A store that cannot be written to interrupts the job by itself.
void RememberMoves(const SolveOptions& options, const Puzzle& puzzle, const Moves& moves);

}  // namespace ice
