#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "common/base/memory_budget.h"
#include "common/base/spill_file.h"
#include "common/cluster/net/admission.h"
#include "worker/cores.h"
#include "worker/departure.h"

namespace ice {

// All that the calls of one worker share, whichever service they come to. Thread-safe.
struct WorkerResources {
  // More serves more users at once; each call may start as many threads as there are cores.
  static constexpr int kMostJobs = 64;

  WorkerResources(int threads, size_t memory_limit, std::string spill = "")
      : cores(threads),
        intake(threads),
        machine_memory(memory_limit),
        memory(memory_limit, &machine_memory),
        spill_folder(std::move(spill)) {}

  // Null without a spill folder.
  absl::StatusOr<std::shared_ptr<SpillFile>> ShareSpillFile() const {
    if (spill_folder.empty()) return nullptr;
    return SpillFile::Share(spill_folder);
  }

  Cores cores;

  // Bounds the threads that insert parcels while their search is not playing a round here. They
  // must not queue for `cores`: the sender holds its own cores while it waits, so two workers could
  // wait for each other.
  Cores intake;

  // Jobs claim from `memory`. Its parent also counts what other programs have taken; see
  // Neighbours.
  MemoryBudget machine_memory;
  MemoryBudget memory;

  const std::string spill_folder;  // Empty for none.
  Departure departure;
  Admission jobs = {kMostJobs, "jobs"};
};

}  // namespace ice
