#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "common/board/board.h"
#include "common/prove/hull.h"
#include "common/prove/pruning.h"

namespace ice {

// What the engines on one puzzle share. Thread-safe.
class Blackboard {
 public:
  // `puzzle` must outlive the blackboard.
  explicit Blackboard(const Puzzle& puzzle) : puzzle_(puzzle), hull_(Hull(puzzle.start)) {}

  const Puzzle& puzzle() const { return puzzle_; }
  const Board& hull() const { return hull_; }

  // The strongest that the windows have found; null before the first.
  std::shared_ptr<const Pruning> pruning() const {
    const std::scoped_lock lock(mutex_);
    return pruning_;
  }

  void Publish(std::shared_ptr<const Pruning> pruning) {
    const std::scoped_lock lock(mutex_);
    pruning_ = std::move(pruning);
  }

 private:
  const Puzzle& puzzle_;
  const Board hull_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Pruning> pruning_;
};

}  // namespace ice
