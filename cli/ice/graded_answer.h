// What `ice verify` makes of one answer by reading it.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/grade/grade.h"
#include "common/board/move_list.h"

namespace ice {

// A grade, with what the answer is: so many moves, or a claim of IMPOSSIBLE. Neither is set if the
// answer could not be read.
struct GradedAnswer {
  bool IsOpenClaim() const { return claims_impossible && grade.mark == Mark::kUndecided; }
  bool IsSolution() const { return moves && grade.mark == Mark::kOk; }

  Grade grade;
  std::optional<int64_t> moves = {};
  bool claims_impossible = false;
};

// A claim of IMPOSSIBLE comes back undecided.
GradedAnswer GradeMoves(const Puzzle& puzzle, const std::string& path, Spelling spelling,
                        MemoryBudget& memory);

// Marks the open claims of IMPOSSIBLE wrong, given a solution of this length.
void RefuteClaims(std::vector<GradedAnswer>& answers, int64_t moves);

// The grade, with what the answer says among its details.
Grade WithDetails(GradedAnswer answer);

}  // namespace ice
