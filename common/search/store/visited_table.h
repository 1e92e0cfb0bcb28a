#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "common/base/memory_budget.h"
#include "common/search/space/key.h"
#include "common/search/space/stamp.h"
#include "common/search/store/key_mixer.h"
#include "common/search/store/pages.h"

namespace ice {

// An exact set of keys, each with a stamp. It takes keys by the list, so that the cache misses of
// many overlap. It grows when it is full, and needs both copies for that moment.
//
// Not thread-safe.
class VisitedTable {
 public:
  // The most keys for one insertion. Their places stay in the cache while it lasts.
  static constexpr size_t kGroupKeys = 1024;

  struct Options {
    size_t key_words = 1;
    bool stamped = true;      // Without stamps, which cost 4 bytes a slot, every key has stamp 0.
    size_t first_slots = 64;  // Allocated by the first insertion.
    MemoryBudget* memory = &MemoryBudget::Unlimited();
    bool vectors = true;  // Whether to use AVX2, where the processor has it.
  };

  virtual ~VisitedTable() = default;

  virtual size_t size() const = 0;

  // Makes room for this many keys in all. False, and no change, when there is no memory.
  virtual bool Reserve(size_t keys) = 0;

  // Adds the keys that are new, moves those to the front of `keys` and returns them. Nothing, and
  // no key added or moved, when there is no memory to grow.
  virtual std::optional<KeyList> Insert(std::span<uint64_t> keys, Stamps stamps) = 0;

  // One of a group of keys that is in the table, or an empty view.
  virtual KeyView FindAny(KeyList keys) const = 0;

  // kUnseen when the key is not in the table.
  virtual Stamp StampOf(KeyView key) const = 0;

  // A group at a time, until `visit` fails.
  virtual absl::Status ForEach(StampedKeysVisitor visit) const = 0;

  // Shows its memory, to be swapped out or in. While any is out, only this and size() work.
  virtual void ForEachPages(absl::FunctionRef<void(Pages&)> visit) = 0;
};

// Holds one-word keys whole, eight to a cache line: 10 to 20 bytes a key without stamps. It is the
// quickest while it is small.
std::unique_ptr<VisitedTable> NewNarrowTable(const VisitedTable::Options& options);

// The one-word keys whose mixed form begins with the `bits` bits of `prefix`, from 6 to 12 of them.
struct KeyRange {
  KeyMixer mixer;
  int bits = 0;
  uint64_t prefix = 0;
};

// Holds the keys of a range by the 2 to 7 bytes that their place does not imply. The larger it
// grows, the fewer those are.
std::unique_ptr<VisitedTable> NewCompactTable(const VisitedTable::Options& options, KeyRange range);

// Holds keys of any width in the order of their arrival, under an index of 11 to 22 bytes a key.
std::unique_ptr<VisitedTable> NewWideTable(const VisitedTable::Options& options);

}  // namespace ice
