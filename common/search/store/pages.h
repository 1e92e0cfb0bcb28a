#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "common/base/memory_budget.h"

namespace ice {

// Zeroed memory, aligned to a cache line and claimed from a budget. Large blocks come straight from
// the kernel, as huge pages where it has them: random reads then rarely miss the TLB, and freeing
// gigabytes is quick and really returns them.
class Pages {
 public:
  static constexpr size_t kHugeBytes = size_t{2} << 20;

  // Nothing when the budget or the machine has too little left.
  static std::optional<Pages> Allocate(size_t bytes, MemoryBudget& budget);

  Pages() = default;

  template <typename T>
  T* At(size_t byte_offset = 0) const {
    return reinterpret_cast<T*>(data_.get() + byte_offset);
  }

 private:
  struct Release {
    void operator()(std::byte* data) const;
    size_t bytes;
  };

  std::optional<MemoryClaim> claim_;
  std::unique_ptr<std::byte, Release> data_;
};

// The error for every refused claim of the search.
absl::Status SearchOutOfMemory();

}  // namespace ice
