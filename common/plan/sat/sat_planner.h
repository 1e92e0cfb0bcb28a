#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// Finds moves by asking CaDiCaL for plans of more and more layers. It is strong on small, exact
// puzzles and on mazes. It proves nothing: no plan of one depth says nothing about the next.
//
// Costs about a kilobyte per cell and layer. Not thread-safe.
class SatPlanner {
 public:
  // Cells outside `changeable` keep their start value. `puzzle` must outlive the planner.
  SatPlanner(const Puzzle& puzzle, Board changeable, uint64_t seed, Limits limits);
  ~SatPlanner();

  // Works for about `effort`, and returns the moves once it has them. They include many idle ones.
  // ResourceExhausted when the puzzle is too big for it.
  absl::StatusOr<std::optional<Moves>> Advance(Effort effort);

  Effort effort() const { return effort_; }
  int layers() const { return layers_; }

 private:
  struct Attempt;

  static constexpr int kFirstLayers = 8;

  // Few conflicts reach the right depth sooner; many are needed when that depth is hard.
  static constexpr int64_t kFirstConflictsPerAttempt = 2000;

  absl::Status BeginAttempt();
  void Deepen(bool refuted);

  const Puzzle& puzzle_;
  const Board changeable_;
  const uint64_t seed_;
  const Limits limits_;
  int layers_ = kFirstLayers;
  int fewest_layers_ = kFirstLayers;  // Shallower plans are known not to exist.
  int64_t conflicts_per_attempt_ = kFirstConflictsPerAttempt;
  Effort effort_ = 0;
  std::unique_ptr<Attempt> attempt_;
};

}  // namespace ice
