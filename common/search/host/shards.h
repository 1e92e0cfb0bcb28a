// Positions on their way out of one store and into others: for a hand-over, a move or a snapshot.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "common/search/host/host.h"
#include "common/search/host/lane.h"
#include "common/search/host/outbox.h"
#include "common/search/host/wire.h"

namespace ice {

// Puts the keys of shards where they belong: in the store of a lane, or in an outbox. Without an
// outbox, a key of another host is an error. Not thread-safe.
class ShardRouter {
 public:
  ShardRouter(Lane& lane, Outbox* outbox) : lane_(lane), outbox_(outbox) {}

  // `stamps` is null, or has one for each visited key.
  absl::Status Add(MessageHeader header, KeyList keys, const Stamp* stamps);

  // Takes every position out of the store, and adds it. About `expected` will be there after.
  absl::Status Redistribute(BySide<int64_t> expected);

 private:
  void SortByDestination(KeyList keys, const Stamp* stamps);
  absl::Status Deliver(size_t destination, MessageHeader header, size_t begin, size_t end);

  Lane& lane_;
  Outbox* const outbox_;

  // A destination is a segment, or a host's seat plus the number of segments.
  std::vector<uint16_t> destinations_;  // By key.
  std::vector<uint32_t> ends_;          // By destination: where its keys end among the sorted.
  Key sorted_keys_;
  std::vector<Stamp> sorted_stamps_;
};

// Shows positions of a store as packed shards.
absl::Status ExportShards(const Problem& problem, PositionStore& store, Selection selection,
                          ShardSink sink);

}  // namespace ice
