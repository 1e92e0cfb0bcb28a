#include "common/search/host/partition_map.h"

#include <algorithm>
#include <bit>

namespace ice {

absl::Status PartitionMap::Check(KeyShape shape) const {
  // A power of two, so that a lane can stretch the map to kPartitions without changing an owner.
  const bool whole = std::has_single_bit(owners.size()) && owners.size() <= kPartitions &&
                     mask.size() == shape.words && std::ranges::max(owners) < hosts;
  if (whole && hosts <= kMaxHosts) return absl::OkStatus();
  return absl::InvalidArgumentError("the map of the partitions is malformed");
}

double PartitionMap::ShareOf(int host) const {
  return static_cast<double>(std::ranges::count(owners, host)) / owners.size();
}

bool PartitionMap::Keeps(const PartitionMap& older, int host) const {
  if (ShareOf(host) == 1) return true;
  if (mask != older.mask) return false;
  return std::ranges::equal(older.owners, owners,
                            [host](int was, int is) { return was != host || is == host; });
}

}  // namespace ice
