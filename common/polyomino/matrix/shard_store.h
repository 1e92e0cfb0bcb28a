#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/base/memory_budget.h"
#include "common/checkpoint/checked_spill.h"

namespace ice::polyomino {

struct ShardId {
  int pass = 0;  // The number of the one that it waits for.
  int shard = 0;

  friend auto operator<=>(const ShardId&, const ShardId&) = default;
};

// The packed states that one machine holds: a string of bytes for each shard. Thread-safe.
class ShardStore {
 public:
  using Sink = absl::FunctionRef<absl::Status(absl::string_view bytes)>;

  // `spill` may be null. If not, it gets whatever exceeds `memory_before_spilling`. Both it and
  // `memory` must outlive the store.
  ShardStore(MemoryBudget& memory, SpillFile* spill, size_t memory_before_spilling)
      : memory_(spill != nullptr ? memory_before_spilling : memory.limit(), &memory),
        spill_(spill) {}

  // Fails with OutOfMemory(), or as CheckedSpill does.
  absl::Status Append(ShardId id, absl::string_view bytes);

  // 0 for a shard that it does not hold.
  size_t Size(ShardId id);

  // Gives the bytes in order, as they were appended or a block of the spill file at a time.
  absl::Status Read(ShardId id, Sink sink);

  void Drop(ShardId id);

 private:
  struct Shard {
    explicit Shard(MemoryBudget& memory) : claim(memory) {}

    std::mutex mutex;
    size_t size = 0;
    MemoryClaim claim;
    std::vector<std::string> blocks;
    std::optional<CheckedSpill> spilled;  // What follows the blocks.
  };

  // Null if there is none.
  std::shared_ptr<Shard> Find(ShardId id);
  std::shared_ptr<Shard> FindOrAdd(ShardId id);

  MemoryBudget memory_;
  SpillFile* const spill_;
  std::mutex mutex_;
  std::map<ShardId, std::shared_ptr<Shard>> shards_;
};

// The ResourceExhausted of a sweep that has filled `memory`.
absl::Status OutOfMemory(const MemoryBudget& memory);

// The DataLoss of a sweep whose states are not what was stored.
absl::Status DamagedStates();

}  // namespace ice::polyomino
