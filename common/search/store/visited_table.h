#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "common/base/memory_budget.h"
#include "common/search/host/round.h"
#include "common/search/space/key.h"

namespace ice {

// An exact set of keys, each with a stamp. It takes keys by the list, so that the cache misses of
// many overlap. It doubles when it is full, and needs both copies for that moment.
//
// Not thread-safe.
class VisitedTable {
 public:
  struct Options {
    size_t key_words = 1;
    bool stamped = true;      // Without stamps, which cost 4 bytes a slot, every key has stamp 0.
    size_t first_slots = 64;  // Allocated by the first insertion.
    MemoryBudget* memory = &MemoryBudget::Unlimited();
  };

  virtual ~VisitedTable() = default;

  virtual size_t size() const = 0;

  // Adds the keys that are new, moves those to the front of `keys` and returns them. Nothing, and
  // no change, when there is no memory to grow.
  virtual std::optional<KeyList> Insert(std::span<uint64_t> keys, Stamp stamp) = 0;

  // The first of `keys` that is in the table, or an empty view.
  virtual KeyView FindAny(KeyList keys) const = 0;

  // kUnseen when the key is not in the table.
  virtual Stamp StampOf(KeyView key) const = 0;

  virtual void ForEach(absl::FunctionRef<void(KeyView, Stamp)> visit) const = 0;
};

// Holds one-word keys in its slots, eight to a cache line: 10 to 20 bytes a key without stamps. It
// compares a whole line at once with AVX2, if the processor has that and `vectors` allows it.
std::unique_ptr<VisitedTable> NewNarrowTable(const VisitedTable::Options& options,
                                             bool vectors = true);

// Holds keys of any width in the order of their arrival, under an index of 11 to 22 bytes a key.
std::unique_ptr<VisitedTable> NewWideTable(const VisitedTable::Options& options);

}  // namespace ice
