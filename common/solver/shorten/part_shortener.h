#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/plan/shorten/patch_cutter.h"
#include "common/search/driver/search.h"

namespace ice {

// The work on the solution of one part: exchanges bring its length down, and the exact search
// brings the lower bound up, until they meet.
//
// Exchanges go in laps. A lap cuts a solution into patches, which threads take one at a time. A
// thread that finds none left works on a solution of its own, a *strand*, so a short solution is
// tried in as many ways as there are threads. Strands that fall behind start again from the best.
//
// Thread-safe.
class PartShortener {
 public:
  struct Turns {
    Limits limits;  // Its memory is not used.
    std::function<void(absl::FunctionRef<void()> turn)> run_turn;
  };

  // The arguments must outlive it. Without `search_memory` there is no exact search.
  PartShortener(const Puzzle& puzzle, uint64_t seed, MemoryBudget& memory,
                MemoryBudget* search_memory);

  // The moves must solve the puzzle. Call it before anything else.
  void Offer(const Moves& moves);

  // Works on one patch, or gives the search one turn. `warmth` falls from 1 to 0 in each spell of
  // cooling, and scales the chance that an exchange may add a slide.
  void Step(const Turns& turns, float warmth);

  // Once no Step() is running: keeps what unfinished laps have gained, and frees their memory.
  // ResourceExhausted if the exchanges did not fit.
  absl::Status Finish();

  int64_t least() const { return least_; }
  int64_t best_count() const { return best_count_; }
  bool done() const { return least_ >= best_count_ || out_of_memory_; }
  int64_t UsefulThreads() const;
  Effort effort() const;
  Moves Best() const;

 private:
  struct Strand {
    explicit Strand(MemoryBudget& budget) : memory(budget) {}

    MemoryClaim memory;
    std::optional<PatchCutter> cutter;  // Empty until the first lap.
    int64_t laps = 0;
    float warmth = 0;  // When this lap began.
  };

  // These take the lock held, and release it for the work itself.
  void ShortenAPatch(const Turns& turns, float warmth, std::unique_lock<std::mutex>& lock);
  void AdvanceSearch(const Turns& turns, std::unique_lock<std::mutex>& lock);

  // These need the mutex.
  bool SearchIsDue() const;
  Strand* StrandWithAPatch(int threads, float warmth);
  void Keep(const Slides& slides);

  const Puzzle& puzzle_;
  MemoryBudget& memory_;
  MemoryBudget* const search_memory_;

  std::atomic<int64_t> least_ = 0;
  std::atomic<int64_t> best_count_ = INT64_MAX;
  std::atomic<bool> out_of_memory_ = false;

  mutable std::mutex mutex_;
  Random random_;
  Slides best_;
  std::deque<Strand> strands_;
  Effort exchange_effort_ = 0;
  int starved_patches_ = 0;  // In a row, that got no memory.

  enum class SearchState : uint8_t { kWaiting, kRunning, kOver };
  SearchState search_state_;
  std::unique_ptr<Search> search_;  // Only the thread that set kRunning may touch it.
  Effort search_effort_ = 0;
  int64_t search_bound_ = 0;
};

}  // namespace ice
