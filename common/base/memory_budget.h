#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>

namespace ice {

// A number of bytes shared by everything that grows with the work. It allocates nothing itself:
// code claims bytes before it allocates them, and gives up cleanly when the claim fails.
//
// Thread-safe.
class MemoryBudget {
 public:
  static constexpr size_t kUnlimited = std::numeric_limits<size_t>::max();

  // Claims also count against `parent`, when there is one. It must outlive this budget.
  explicit MemoryBudget(size_t limit = kUnlimited, MemoryBudget* parent = nullptr)
      : limit_(limit), parent_(parent) {}

  // A budget for callers that set no limit.
  static MemoryBudget& Unlimited();

  size_t limit() const { return limit_; }
  size_t used() const { return used_.load(std::memory_order_relaxed); }

  // Not while another thread uses the budget. What is claimed stays so, even beyond the new limit.
  void SetLimit(size_t limit) { limit_ = std::max(limit, used()); }

  // The largest claim that would succeed now.
  size_t Available() const;

 private:
  friend class MemoryClaim;

  bool TryTake(size_t bytes);
  void GiveBack(size_t bytes);

  size_t limit_;
  MemoryBudget* const parent_;
  std::atomic<size_t> used_ = 0;
};

// One owner's bytes of a budget, given back on destruction. Not thread-safe.
class MemoryClaim {
 public:
  explicit MemoryClaim(MemoryBudget& budget) : budget_(&budget) {}
  MemoryClaim(MemoryClaim&& other) noexcept;
  MemoryClaim& operator=(MemoryClaim&& other) noexcept;
  ~MemoryClaim() { Shrink(bytes_); }

  size_t bytes() const { return bytes_; }

  // Each returns false, and leaves the claim as it was, when the budget has too little left.
  [[nodiscard]] bool Grow(size_t bytes);
  [[nodiscard]] bool Resize(size_t bytes);

  void Shrink(size_t bytes);

 private:
  MemoryBudget* budget_;
  size_t bytes_ = 0;
};

}  // namespace ice
