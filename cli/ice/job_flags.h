#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "common/checkpoint/flags.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/program/command_line.h"
#include "common/program/limit_flags.h"
#include "common/solver/solver.h"

namespace ice {

inline constexpr absl::string_view kProgram = "ice";

// The options of the commands that may work for a long time.
struct JobFlags {
  LimitFlags limits;
  ClusterFlags cluster;
  CheckpointFlags checkpoint;
  std::optional<std::string> spill_folder;
  EngineSet engines = AllEngines();
  std::optional<uint64_t> seed;
  bool shortest = false;
  bool explain = false;
  bool stats = false;
  bool progress = false;

  // --spill, --checkpoint and --checkpoint-every. Call it before the other two.
  void AddStorageOptions(Command command);

  // The limits, --stats, --progress and the cluster's options. Ends the help's first group.
  void AddJobOptions(Command command);

  // --explain, --engine and --seed, and then the above.
  void AddSolverOptions(Command command);

  // Call it after parsing: reads the environment, and refuses flags that do not go together.
  absl::Status Check();
};

}  // namespace ice
