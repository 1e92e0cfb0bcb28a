// Questions about the pool of workers itself.

#pragma once

#include <string>

#include "absl/status/status.h"

namespace ice {

struct PoolRequest {};

struct PoolReply {
  std::string text;          // For standard output.
  absl::Status status = {};  // To report after it.
};

}  // namespace ice
