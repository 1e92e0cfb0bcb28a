#include "worker/allocation.h"

#include "absl/strings/numbers.h"
#include "common/cluster/settings/settings_file.h"

namespace ice {
namespace {

constexpr size_t kMebibyte = size_t{1} << 20;

// Slurm writes 0 for "all that the node has", which reads as no number.
std::optional<int> PositiveVariable(const char* name) {
  int number = 0;
  if (absl::SimpleAtoi(EnvironmentValue(name), &number) && number > 0) return number;
  return std::nullopt;
}

}  // namespace

std::optional<int> AllocatedCores() {
  const std::optional<int> for_the_task = PositiveVariable("SLURM_CPUS_PER_TASK");
  return for_the_task ? for_the_task : PositiveVariable("SLURM_CPUS_ON_NODE");
}

std::optional<size_t> AllocatedMemory() {
  if (const auto for_the_node = PositiveVariable("SLURM_MEM_PER_NODE")) {
    return *for_the_node * kMebibyte;
  }
  if (const auto for_each_core = PositiveVariable("SLURM_MEM_PER_CPU")) {
    return *for_each_core * kMebibyte * AllocatedCores().value_or(1);
  }
  return std::nullopt;
}

}  // namespace ice
