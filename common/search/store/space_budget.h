#pragma once

#include <algorithm>
#include <cstddef>

#include "common/base/memory_budget.h"
#include "common/base/spill_file.h"

namespace ice {

// A segment that spills must fit in memory to be settled, so more of them let a search outgrow its
// memory further. Each has a bin in every lane, and a buffer.
inline constexpr int kSpillingSegmentBits = 8;

// Where a host keeps its positions: in memory, and on disk if it has a file. With one, it leaves a
// reserve of its memory free, for buffers and for the tables that are brought back to be settled.
class SpaceBudget {
 public:
  // Both outlive this.
  explicit SpaceBudget(MemoryBudget& memory, SpillFile* file = nullptr)
      : memory_(memory), file_(file), reserve_(std::min(memory.Available() / 4, kMostReserve)) {}

  MemoryBudget& memory() const { return memory_; }
  SpillFile* file() const { return file_; }

  // Whether what could be spilled should be. A frontier is cheaper to spill, and goes first.
  bool SpillsTables() const { return Below(reserve_); }
  bool SpillsFrontier() const { return Below(2 * reserve_); }

  // Whether all that can go to disk must, so that a thread can have its buffers.
  bool LacksBuffers() const { return Below(std::min(reserve_, size_t{1} << 20)); }

  // Whether a table of this size is sure to find room when it comes back from disk.
  bool FitsInReserve(size_t bytes) const { return file_ == nullptr || bytes <= reserve_; }

  // The size of the buffer that gathers one segment's deferred keys, or 0 for none. The buffers of
  // all segments take up to half of the reserve.
  size_t WriteBufferBytes() const {
    const size_t bytes = (reserve_ / 2 >> kSpillingSegmentBits) / kPageBytes * kPageBytes;
    return std::min(bytes, SpillFile::kBlockBytes);
  }

 private:
  static constexpr size_t kPageBytes = 4096;
  static constexpr size_t kMostReserve = size_t{2} << 30;

  bool Below(size_t bytes) const { return file_ != nullptr && memory_.Available() < bytes; }

  MemoryBudget& memory_;
  SpillFile* const file_;
  const size_t reserve_;
};

}  // namespace ice
