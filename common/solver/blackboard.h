#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/board/board.h"
#include "common/plan/anneal/shared_draft.h"
#include "common/prove/hull.h"
#include "common/prove/pruning.h"

namespace ice {

// What the engines on one puzzle share. Thread-safe.
class Blackboard {
 public:
  // `puzzle` must outlive the blackboard.
  explicit Blackboard(const Puzzle& puzzle)
      : puzzle_(puzzle),
        hull_(Hull(puzzle.start)),
        differences_((puzzle.start ^ puzzle.end).CountBits()) {}

  const Puzzle& puzzle() const { return puzzle_; }
  const Board& hull() const { return hull_; }

  // The cells in which the start and the end differ.
  int64_t differences() const { return differences_; }

  // The strongest that the windows have found; null before the first.
  std::shared_ptr<const Pruning> pruning() const {
    const std::scoped_lock lock(mutex_);
    return pruning_;
  }

  void Publish(std::shared_ptr<const Pruning> pruning) {
    const std::scoped_lock lock(mutex_);
    pruning_ = std::move(pruning);
  }

  // The draft on which the annealers make that attempt, or a later one. The first to ask makes it.
  absl::StatusOr<std::shared_ptr<SharedDraft>> ShareDraft(
      int attempt, absl::FunctionRef<absl::StatusOr<std::shared_ptr<SharedDraft>>()> make) {
    const std::scoped_lock lock(mutex_);
    if (auto draft = draft_.lock(); draft && attempt <= draft_attempt_) return draft;
    absl::StatusOr<std::shared_ptr<SharedDraft>> draft = make();
    draft_ = draft.value_or(nullptr);
    draft_attempt_ = attempt;
    return draft;
  }

 private:
  const Puzzle& puzzle_;
  const Board hull_;
  const int64_t differences_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Pruning> pruning_;
  std::weak_ptr<SharedDraft> draft_;
  int draft_attempt_ = 0;
};

}  // namespace ice
