#pragma once

#include <string>

#include "absl/time/time.h"

namespace ice {

// What --checkpoint and --checkpoint-every ask for.
struct CheckpointSettings {
  // Shorter loses less work to a crash; longer spends less time on writing.
  static constexpr absl::Duration kDefaultInterval = absl::Minutes(3);

  std::string folder;
  absl::Duration interval = kDefaultInterval;
};

}  // namespace ice
