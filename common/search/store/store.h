#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/search/space/key.h"
#include "common/search/space/problem.h"
#include "common/search/store/frontier.h"
#include "common/search/store/key_mixer.h"
#include "common/search/store/segment.h"

namespace ice {

// Names a key's segment, in a store that has split. Small enough to copy into a loop.
struct SegmentChooser {
  size_t operator()(KeyView key) const {
    return key.size() == 1 ? mixer.Mix(key[0]) >> (64 - bits) : HashKey(key) & ((1 << bits) - 1);
  }

  KeyMixer mixer;
  int bits = 0;
};

// The positions that one host owns: the frontiers, and the visited sets in segments that each have
// a lock, grow alone and spill alone.
//
// It starts as a single segment, which costs next to nothing to set up. Thread-safe, but for
// Split().
class PositionStore {
 public:
  struct Summary {
    BySide<int64_t> visited = {};
    int64_t deferred = 0;
    size_t bytes_on_disk = 0;
    std::optional<MetKey> meeting = {};  // The earliest.
  };

  PositionStore(const Problem& problem, const SpaceBudget& space);

  size_t segments() const { return segments_.size(); }
  SegmentChooser chooser() const { return chooser_; }
  size_t SegmentOf(KeyView key) const { return segments() == 1 ? 0 : chooser_(key); }

  absl::Status Split();

  // Makes room for about this many positions in all, if memory allows. Shards come in the order of
  // their hashes, and would crowd one end of a table that grew with them.
  void Expect(BySide<int64_t> positions);

  // Segment::Visit(). TryVisit() does nothing, and returns nothing, while the segment is busy.
  absl::StatusOr<KeyList> Visit(size_t segment, const Arrival& arrival, std::span<uint64_t> keys);
  std::optional<absl::StatusOr<KeyList>> TryVisit(size_t segment, const Arrival& arrival,
                                                  std::span<uint64_t> keys);

  // Segment::Settle(). Returns how many keys were deferred, or nothing when memory was too short.
  absl::StatusOr<std::optional<size_t>> Settle(size_t segment, NewKeysSink sink);

  // Sends every segment to disk, if there is one. Returns whether that freed any memory.
  absl::StatusOr<bool> SwapOutAll();

  // These do not see deferred keys.
  absl::StatusOr<std::vector<Stamp>> StampsOf(Side side, KeyList keys);
  absl::Status ForEachVisited(Side side, StampedKeysVisitor visit);

  // Removes the visited keys of a segment and shows them. Meanwhile the emptied segment takes new
  // keys, and has room for its share of `positions`.
  absl::Status Drain(size_t segment, BySide<int64_t> positions,
                     absl::FunctionRef<absl::Status(Side, KeyList, Stamps)> visit);

  Frontier& frontier(Side side) { return side == Side::kForward ? forward_ : backward_; }

  Summary Summarize();

 private:
  struct alignas(64) LockedSegment {
    explicit LockedSegment(Segment content) : segment(std::move(content)) {}

    std::mutex mutex;
    Segment segment;
  };

  Segment::Tables NewTables(size_t segment) const;

  // Runs a Segment::Read(), and once more after making room for it.
  absl::Status WithRoom(absl::FunctionRef<absl::StatusOr<bool>()> read);
  absl::Status Read(size_t segment, Side side,
                    absl::FunctionRef<absl::Status(const VisitedTable&)> use);

  const Problem& problem_;
  const SpaceBudget& space_;
  SegmentChooser chooser_;
  std::deque<LockedSegment> segments_;
  Frontier forward_;
  Frontier backward_;
};

}  // namespace ice
