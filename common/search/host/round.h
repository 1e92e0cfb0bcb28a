// What the driver of a search and its hosts tell each other. Plain data, so that it can be sent.

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "common/search/space/spec.h"
#include "common/search/space/stamp.h"

namespace ice {

// No message or list of keys is longer.
inline constexpr size_t kMaxKeyMessageBytes = size_t{1} << 20;

enum class RoundKind : uint8_t {
  // Expand up to `quota` frontier positions of `side` whose stamp is below `stamp`, and give their
  // successors `stamp`. A quota of 0 only asks for a report.
  kExpand,

  // Check about `quota` of the keys that were deferred, if there are any. Nothing is sent.
  kSettle,

  // Send away the positions that the last placement gave to other hosts.
  kMove,
};

struct RoundOrder {
  Side side = Side::kForward;
  Stamp stamp = 1;
  int64_t quota = 0;
  RoundKind kind = RoundKind::kExpand;

  // What is left of the quota after this long is postponed. A worker sets it for itself.
  absl::Duration longest = absl::InfiniteDuration();
};

// What a host is to show of its positions, as shards. It keeps them.
enum class Selection : uint8_t {
  kEverything,
  kForwardVisited,
  kBackwardVisited,
  kFrontierSample,  // Some thousands at most.
};

// A position that both sides have seen.
struct Meeting {
  std::string key;  // Packed.
  Stamp stamp = 0;  // The one that the later side gave it.
};

// What the coordinator needs to give a host its share of the partitions. No answer depends on it.
struct HostLoad {
  int64_t bytes_held = 0;        // In memory, and in the tables that are on disk.
  int64_t bytes_allowed = 0;     // The most memory that it could have now.
  int64_t busy_nanoseconds = 0;  // In this round; 0 when not measured.
  bool spills = false;
  bool leaving = false;  // It was told to stop, and waits to be relieved.
};

struct HostReport {
  // Of this round.
  int64_t expanded = 0;
  int64_t generated = 0;  // Successors, duplicates included.
  int64_t postponed = 0;  // Positions that the order allowed, but that did not fit in the quota.

  BySide<int64_t> visited = {};
  BySide<int64_t> frontier = {};
  int64_t deferred = 0;  // Keys on disk that are yet to be checked.

  // Since the last placement.
  int64_t keys_sent = 0;
  int64_t keys_accepted = 0;

  std::optional<Meeting> meeting = {};  // The first.
  std::string least_new = {};           // When counting: the least key with this stamp, packed.
  HostLoad load = {};
};

}  // namespace ice
