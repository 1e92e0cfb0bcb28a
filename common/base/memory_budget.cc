#include "common/base/memory_budget.h"

#include <algorithm>
#include <utility>

namespace ice {

MemoryBudget& MemoryBudget::Unlimited() {
  static MemoryBudget budget;
  return budget;
}

size_t MemoryBudget::Available() const {
  return std::min(limit_ - used(), parent_ == nullptr ? kUnlimited : parent_->Available());
}

bool MemoryBudget::TryTake(size_t bytes) {
  size_t before = used();
  do {
    if (bytes > limit_ - before) return false;
  } while (!used_.compare_exchange_weak(before, before + bytes, std::memory_order_relaxed));
  if (parent_ == nullptr || parent_->TryTake(bytes)) return true;
  used_.fetch_sub(bytes, std::memory_order_relaxed);
  return false;
}

void MemoryBudget::GiveBack(size_t bytes) {
  for (MemoryBudget* budget = this; budget != nullptr; budget = budget->parent_) {
    budget->used_.fetch_sub(bytes, std::memory_order_relaxed);
  }
}

MemoryClaim::MemoryClaim(MemoryClaim&& other) noexcept
    : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}

MemoryClaim& MemoryClaim::operator=(MemoryClaim&& other) noexcept {
  std::swap(budget_, other.budget_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

bool MemoryClaim::Grow(size_t bytes) {
  if (!budget_->TryTake(bytes)) return false;
  bytes_ += bytes;
  return true;
}

bool MemoryClaim::Resize(size_t bytes) {
  if (bytes > bytes_) return Grow(bytes - bytes_);
  Shrink(bytes_ - bytes);
  return true;
}

void MemoryClaim::Shrink(size_t bytes) {
  budget_->GiveBack(bytes);
  bytes_ -= bytes;
}

}  // namespace ice
