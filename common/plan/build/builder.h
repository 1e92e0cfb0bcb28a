#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/plan/build/attempt.h"
#include "common/plan/build/site_finder.h"

namespace ice::build {

// Solves a puzzle by construction. Its answers take up to a few moves for each cell, and its time
// grows as they do. It proves nothing: after a failed attempt it makes another, on another site or
// with none.
//
// Costs about 20 bytes a cell, and 28 a move. Not thread-safe.
class Builder {
 public:
  // The puzzle and the budget must outlive the builder. The two boards must differ, and have the
  // same number of bits.
  Builder(const Puzzle& puzzle, uint64_t seed, MemoryBudget& memory);

  // Works for about `effort`, or until it has a stage. ResourceExhausted when the memory runs out.
  absl::StatusOr<std::optional<Moves>> Advance(Effort effort);

  // A smaller puzzle that it waits for, or null. That may be impossible, so EndStage() may be
  // called without a solution.
  const Puzzle* stage() const;
  void EndStage(const std::optional<Moves>& solution, Effort spent);

  // Leaves out the effort that was spent on its stages.
  Effort effort() const { return effort_ + (attempt_ ? attempt_->effort() : 0); }
  int attempts() const { return attempts_; }

 private:
  void BeginAttempt();
  std::optional<Site> ChooseSite();

  const Puzzle& puzzle_;
  MemoryBudget& memory_;
  MemoryClaim claim_;
  Random random_;
  const SiteFinder site_finder_;
  bool framed_ = false;  // The start has all the walls of a site.

  std::optional<Attempt> attempt_;
  bool has_site_ = false;
  Effort allowance_ = 0;

  // The earlier attempts.
  int attempts_ = 0;
  int sites_tried_ = 0;
  Effort effort_ = 0;
  Effort effort_without_site_ = 0;
};

}  // namespace ice::build
