#pragma once

#include <memory>
#include <stop_token>

#include "common/search/driver/snapshot_store.h"

namespace ice {

// A client's --checkpoint, as its job sees it.
struct JobCheckpoint {
  std::shared_ptr<SnapshotStore> snapshots = {};  // Null when there is none.
  std::stop_token interruption = {};              // The client wants the job saved and ended.
};

}  // namespace ice
