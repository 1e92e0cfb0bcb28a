#pragma once

#include <string>

#include "common/checkpoint/snapshot_store.h"

namespace ice {

// Where a search may keep its positions, besides memory.
struct SearchStorage {
  std::string spill_folder = {};
  SnapshotStore* snapshots = nullptr;  // Outlives the search.
};

}  // namespace ice
