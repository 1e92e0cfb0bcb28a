#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "common/search/space/key.h"
#include "common/search/space/spec.h"

namespace ice {

inline constexpr int kMaxHosts = 4096;

// The partitions of a search that workers share. More share it more finely, and make the map
// longer.
inline constexpr size_t kPartitions = 4096;

// Only the bits of `mask` count, so a slide that changes none of them stays in its partition.
// Part of the protocol.
constexpr size_t PartitionOf(KeyView key, const uint64_t* mask, size_t partitions) {
  uint64_t hash = 0;
  for (const uint64_t word : key) {
    hash += word & *mask++;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
  }
  return ScaleTo(hash >> 32, partitions);
}

// Which host owns each position. Hosts are numbered from 0, and may own nothing.
struct PartitionMap {
  // One partition, on host 0.
  static PartitionMap OneHost(KeyShape shape) { return {.mask = Key(shape.words), .owners = {0}}; }

  // InvalidArgument unless the other methods are safe to call with keys of this shape.
  absl::Status Check(KeyShape shape) const;

  size_t OwnerOf(KeyView key) const { return owners[PartitionOf(key, mask.data(), owners.size())]; }

  // The fraction of the partitions that a host owns.
  double ShareOf(int host) const;

  // Whether `host` is sure to own all that it owned under `older`.
  bool Keeps(const PartitionMap& older, int host) const;

  int hosts = 1;
  Key mask = {};
  std::vector<uint16_t> owners = {};  // By partition.
};

// A new map, and how many positions there are on all hosts together, so that each can make room.
struct Placement {
  PartitionMap map;
  BySide<int64_t> positions = {};
};

}  // namespace ice
