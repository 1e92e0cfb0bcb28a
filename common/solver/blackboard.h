#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/board/board.h"
#include "common/plan/frame.h"
#include "common/proof/find/hull.h"
#include "common/proof/find/pruning.h"

namespace ice {

class SharedMomentDraft;
class SharedTickDraft;

// What the engines on one puzzle share. Thread-safe.
class Blackboard {
 public:
  // `puzzle` must outlive the blackboard.
  explicit Blackboard(const Puzzle& puzzle)
      : puzzle_(puzzle),
        hull_(Hull(puzzle.start)),
        differences_((puzzle.start ^ puzzle.end).CountBits()),
        free_bits_(CountFreeBits(puzzle)) {}

  const Puzzle& puzzle() const { return puzzle_; }
  const Board& hull() const { return hull_; }

  // The cells in which the start and the end differ.
  int64_t differences() const { return differences_; }

  // The bits outside the frame, and whether they cover a fifth of the board, or hardly any of it.
  int64_t free_bits() const { return free_bits_; }
  bool crowded() const { return 5 * free_bits_ >= hull_.area(); }
  bool bare() const { return 45 * free_bits_ < hull_.area(); }

  // The strongest that the windows have found; null before the first.
  std::shared_ptr<const Pruning> pruning() const {
    const std::scoped_lock lock(mutex_);
    return pruning_;
  }

  void Publish(std::shared_ptr<const Pruning> pruning) {
    const std::scoped_lock lock(mutex_);
    pruning_ = std::move(pruning);
  }

  // The draft of this kind that planners work on together. The first to find none makes it.
  template <typename Shared>
  absl::StatusOr<std::shared_ptr<Shared>> ShareDraft(
      absl::FunctionRef<absl::StatusOr<std::shared_ptr<Shared>>()> make) {
    const std::scoped_lock lock(mutex_);
    auto& current = std::get<std::weak_ptr<Shared>>(drafts_);
    if (auto draft = current.lock(); draft && !draft->abandoned()) return draft;
    absl::StatusOr<std::shared_ptr<Shared>> draft = make();
    current = draft.value_or(nullptr);
    return draft;
  }

 private:
  const Puzzle& puzzle_;
  const Board hull_;
  const int64_t differences_;
  const int64_t free_bits_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Pruning> pruning_;
  std::tuple<std::weak_ptr<SharedMomentDraft>, std::weak_ptr<SharedTickDraft>> drafts_;
};

}  // namespace ice
