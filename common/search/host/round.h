// What the driver of a search and its hosts tell each other. Plain data, so that it can be sent.

#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "common/search/space/spec.h"

namespace ice {

// When a position was first seen. The roots have stamp 0, and every other position has a parent
// with a smaller stamp, which is all that tracing a path back needs.
using Stamp = uint32_t;
inline constexpr Stamp kUnseen = std::numeric_limits<Stamp>::max();

// No batch, shard or list of keys is longer.
inline constexpr size_t kMaxBatchBytes = size_t{1} << 20;

// Expand up to `slice` frontier positions of `side` whose stamp is below `stamp`, and give their
// successors `stamp`. A slice of 0 only asks for a report.
struct RoundOrder {
  Side side = Side::kForward;
  Stamp stamp = 1;
  int64_t slice = 0;
};

// A position that both sides have seen.
struct Meeting {
  std::string key;  // Packed.
  Stamp stamp = 0;  // The one that the later side gave it.
};

struct HostReport {
  // Of this round.
  int64_t expanded = 0;
  int64_t generated = 0;  // Successors, duplicates included.
  int64_t postponed = 0;  // Positions that the order allowed, but that did not fit in the slice.

  // Since the host was created.
  BySide<int64_t> visited = {};
  BySide<int64_t> frontier = {};
  int64_t keys_sent = 0;
  int64_t keys_accepted = 0;
  std::optional<Meeting> meeting = {};  // The first.
};

}  // namespace ice
