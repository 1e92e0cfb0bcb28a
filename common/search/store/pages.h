#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/checkpoint/checked_spill.h"

namespace ice {

// Zeroed memory, aligned to a cache line and claimed from a budget. Large blocks come straight from
// the kernel, as huge pages where it has them: random reads then rarely miss the TLB, and freeing
// gigabytes is quick and really returns them.
//
// Its content can wait on disk, and is then at another address when it comes back.
class Pages {
 public:
  // Nothing when the budget or the machine has too little left.
  static std::optional<Pages> Allocate(size_t bytes, MemoryBudget& budget);

  Pages() = default;

  template <typename T>
  T* At(size_t byte_offset = 0) const {
    return reinterpret_cast<T*>(data_.get() + byte_offset);
  }

  bool resident() const { return data_ != nullptr; }

  // Wherever they are.
  size_t bytes() const { return data_.get_deleter().bytes; }

  // Frees the memory. The content is written, unless the disk still has it.
  absl::Status SwapOut(SpillFile& file);

  // False when there is no memory. The disk keeps its copy until DropCopy(), which must come before
  // any change to the content.
  absl::StatusOr<bool> SwapIn(MemoryBudget& budget);
  void DropCopy() { copy_.reset(); }

 private:
  struct Release {
    void operator()(std::byte* data) const;
    size_t bytes;
  };

  bool Acquire(size_t bytes, MemoryBudget& budget);

  std::optional<MemoryClaim> claim_;
  std::unique_ptr<std::byte, Release> data_;
  std::unique_ptr<CheckedSpill> copy_;
};

// The error for every refused claim of the search.
absl::Status SearchOutOfMemory();

}  // namespace ice
