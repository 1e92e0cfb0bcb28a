#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/search/space/key.h"
#include "common/search/space/spec.h"
#include "common/search/space/stamp.h"
#include "common/search/store/deferred_keys.h"
#include "common/search/store/space_budget.h"
#include "common/search/store/visited_table.h"

namespace ice {

// A position that both sides have seen, and the stamp that the later side gave it.
struct MetKey {
  Key key;
  Stamp stamp = 0;
};

// Gets the keys that were new, for the frontier.
using NewKeysSink = absl::FunctionRef<absl::Status(Side, Stamp, KeyList)>;

// Both sides' visited sets for one range of hashes. They are together, so whichever side comes
// second to a position sees the meeting.
//
// When memory is short its tables go to disk. Keys that come then are deferred: written after them,
// unchecked, until Settle() brings the tables back for a moment. So the disk is only ever streamed.
//
// Not thread-safe. After an error some keys are lost.
class Segment {
 public:
  using Tables = BySide<std::unique_ptr<VisitedTable>>;

  Segment(Tables tables, KeyShape shape, const SpaceBudget& space);

  size_t visited(Side side) const { return tables_[side]->size(); }
  size_t deferred() const { return deferred_ == nullptr ? 0 : deferred_->size(); }
  size_t bytes_on_disk() const { return bytes_on_disk_; }  // Of the tables.
  const std::optional<MetKey>& meeting() const { return meeting_; }

  // Makes room for this many keys of a side, if memory allows.
  void Expect(Side side, size_t keys);

  // Marks keys as visited, or defers them. Returns those known to be new, moved to the front.
  absl::StatusOr<KeyList> Visit(const Arrival& arrival, std::span<uint64_t> keys);

  // Defers keys whatever memory there is.
  absl::Status Defer(const Arrival& arrival, KeyList keys);

  // Shows the deferred keys in their order, and keeps them.
  absl::Status ForEachDeferred(absl::FunctionRef<absl::Status(const Arrival&, KeyList)> visit);

  // Visits the deferred keys in their order. False when memory was too short; it can be repeated.
  absl::StatusOr<bool> Settle(NewKeysSink sink);

  // Sends all that it has in memory to the spill file. Returns whether there was anything.
  absl::StatusOr<bool> FreeMemory();

  // Lends out one side's table, in memory. False when memory was too short.
  absl::StatusOr<bool> Read(Side side, absl::FunctionRef<absl::Status(const VisitedTable&)> use);

  // Returns a segment with the tables, and goes on with `empty` ones and what is deferred.
  Segment TakeTables(Tables empty);

 private:
  struct Inserted {
    size_t taken_words = 0;  // Fewer than all, when memory ran out.
    size_t added_words = 0;
  };

  Inserted Insert(const Arrival& arrival, std::span<uint64_t> keys);
  absl::StatusOr<bool> VisitDeferred(NewKeysSink sink);
  absl::Status SwapOut();
  absl::StatusOr<bool> SwapIn(Side side);

  Tables tables_;
  KeyShape shape_;
  const SpaceBudget* space_;
  std::optional<MetKey> meeting_;
  bool on_disk_ = false;
  size_t bytes_on_disk_ = 0;
  std::unique_ptr<DeferredKeys> deferred_;
};

}  // namespace ice
