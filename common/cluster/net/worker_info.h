#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/cluster/net/endpoint.h"

namespace ice {

// What a worker says about itself.
struct WorkerInfo {
  uint64_t id = 0;  // New with each start.
  std::string version = {};
  int threads = 1;
  size_t memory_limit = 0;
  size_t memory_used = 0;
  int jobs = 0;
  std::optional<Endpoint> advertised = {};  // Where other workers reach it, from --advertise.
  std::string host_name = {};               // Its machine's name, unless it listens on loopback.
};

// One line of a roll call.
struct RollEntry {
  Endpoint endpoint;
  absl::StatusOr<WorkerInfo> info;  // Or why the worker is unusable.
};

}  // namespace ice
