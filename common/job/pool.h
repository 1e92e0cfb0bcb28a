// Questions about the pool of workers itself.

#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"

namespace ice {

struct PoolRequest {
  enum class Verb : uint8_t { kListWorkers, kListJobs, kCancelJob };

  Verb verb = Verb::kListWorkers;
  uint32_t job = 0;  // To cancel.
  bool json = false;
};

struct PoolReply {
  std::string text;          // For standard output.
  absl::Status status = {};  // To report after it.
};

}  // namespace ice
