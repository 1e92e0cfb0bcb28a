#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/cluster/rpc/daemon.h"
#include "common/cluster/settings/address.h"

namespace ice {

struct WorkerOptions {
  int threads = 1;
  size_t memory_limit = size_t{1} << 30;

  // Whether to take less than that limit while other programs leave the machine with less.
  bool follows_free_memory = false;

  std::string spill_folder = {};  // Where jobs go on when the memory is full, if anywhere.

  // Given to the worker's session while the worker has that to itself. 0 leaves the session alone.
  int session_niceness = 0;

  // A coordinator whose pool to stay in.
  std::optional<Address> join = {};

  // Where the others reach this worker. Port 0 stands for the one that it listens on.
  std::optional<Address> advertise = {};
};

absl::StatusOr<std::unique_ptr<Daemon>> StartWorker(const Address& listen, const Access& access,
                                                    const WorkerOptions& options);

}  // namespace ice
