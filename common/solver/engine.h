#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/prove/pruning.h"
#include "common/solver/verdict.h"

namespace ice {

// One method at work on one puzzle. Successive calls may come from different threads, but never
// two at once.
class Engine {
 public:
  struct Turn {
    Effort spent = 0;

    // Ends this engine's run. GaveUp leaves the puzzle to the others.
    std::optional<Verdict> verdict = std::nullopt;
  };

  virtual ~Engine() = default;

  // Works for about `effort`. An engine that can may use `threads`; the others use one.
  virtual Turn Advance(Effort effort, int threads) = 0;

  // What it has done, for --stats.
  virtual std::string Describe() const = 0;
};

// What the engines on one puzzle share. Thread-safe.
class Blackboard {
 public:
  // `puzzle` must outlive the blackboard.
  explicit Blackboard(const Puzzle& puzzle) : puzzle_(puzzle) {}

  const Puzzle& puzzle() const { return puzzle_; }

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
  mutable std::mutex mutex_;
  std::shared_ptr<const Pruning> pruning_;
};

}  // namespace ice
