// What Slurm has given this job step on this node. Each is empty outside Slurm. Control groups
// would tell the same, but many sites do not enforce an allocation with them.

#pragma once

#include <cstddef>
#include <optional>

namespace ice {

std::optional<int> AllocatedCores();
std::optional<size_t> AllocatedMemory();

}  // namespace ice
