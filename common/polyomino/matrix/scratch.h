#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/base/memory_budget.h"

namespace ice::polyomino {

// An array that is used again and again. It only grows, and claims its memory first. Unlike a
// vector it has no size of its own, so hot loops may write ahead without a check.
template <typename T>
class Scratch {
 public:
  explicit Scratch(MemoryBudget& budget) : claim_(budget) {}

  T* data() { return items_.data(); }
  const T* data() const { return items_.data(); }
  T& operator[](size_t i) { return items_[i]; }
  const T& operator[](size_t i) const { return items_[i]; }

  // Keeps the content. False when the budget is too small, or a place would not fit 32 bits.
  [[nodiscard]] bool Reserve(size_t size) { return size <= items_.size() || Enlarge(size); }

 private:
  [[gnu::noinline]] bool Enlarge(size_t size) {
    const size_t old = items_.size();
    size += size / 4;
    if (size > UINT32_MAX || !claim_.Grow(size * sizeof(T))) return false;
    items_.reserve(size);
    items_.resize(size);
    claim_.Shrink(old * sizeof(T));
    return true;
  }

  MemoryClaim claim_;
  std::vector<T> items_;
};

}  // namespace ice::polyomino
