#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "common/base/memory_budget.h"
#include "common/search/space/key.h"
#include "common/search/store/pages.h"

namespace ice {

// Spares a sender the keys that it has lately sent. It compares whole keys, so it drops one only if
// that very key went through before. While it finds too few repeats to pay for itself it rests, and
// lets everything through.
//
// Costs 512 KiB from its first use, and does nothing while memory is short. Not thread-safe.
class RecentKeys {
 public:
  RecentKeys(size_t key_words, MemoryBudget& memory) : key_words_(key_words), memory_(memory) {}

  // Moves the keys that must be sent to the front, and returns them.
  KeyList DropRepeats(std::span<uint64_t> keys);

 private:
  KeyList Filter(std::span<uint64_t> keys);

  size_t key_words_;
  MemoryBudget& memory_;
  std::optional<Pages>
      complements_;  // Keys with every bit flipped, so that zeroed memory holds none.
  int64_t resting_words_ = 0;
  int64_t trial_words_ = 0;
  int64_t trial_kept_words_ = 0;
};

}  // namespace ice
