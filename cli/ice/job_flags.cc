#include "cli/ice/job_flags.h"

#include <limits>

#include "common/base/status_macros.h"
#include "common/program/cluster_options.h"

namespace ice {

void JobFlags::AddStorageOptions(Command command) {
  command.AddOption("--spill", "DIR", "Let the search go on in this folder when memory is full",
                    StoreFolder(spill_folder));
  checkpoint.AddTo(command);
}

void JobFlags::AddJobOptions(Command command) {
  limits.AddThreads(command);
  limits.AddTimeLimit(command);
  limits.AddMemoryLimit(command);
  command.AddFlag("--stats", "Report the work done, on standard error", stats);
  command.AddFlag("--progress", "Report progress even without a terminal", progress);
  AddClusterOptions(command, cluster);
}

void JobFlags::AddSolverOptions(Command command) {
  command.AddFlag("--explain", "Say why a puzzle is impossible, on standard error", explain);
  command.AddOption("--engine", "NAME", EngineChoices() + ", or several (default: auto)",
                    StoreParsed(engines, ParseEngines));
  command.AddOption("--seed", "N", "Seed the engines; a one-thread run repeats (default: 0)",
                    StoreNumber(seed, 0, std::numeric_limits<uint64_t>::max()));
  AddJobOptions(command);
}

absl::Status JobFlags::Check() {
  if (shortest && ForFewestMoves(engines).empty()) {
    return absl::InvalidArgumentError("only the search engine can find the fewest moves");
  }
  ICE_RETURN_IF_ERROR(checkpoint.Check());
  ICE_RETURN_IF_ERROR(limits.ReadEnvironment());
  return CheckClusterFlags(cluster);
}

}  // namespace ice
