#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/base/limits.h"
#include "common/solver/solver.h"

namespace ice {

struct WorkerStats {
  std::string address;
  int64_t positions = 0;   // Held in its partitions.
  int64_t bytes_sent = 0;  // In batches to other workers.
  Effort effort = 0;       // Of the engines other than the search.
};

struct JobStats {
  std::vector<EngineStats> engines = {};  // Summed over the workers.
  std::vector<WorkerStats> workers = {};
  int restarts = 0;  // Of the search, after a fault.

  // Adds up the figures of each engine and each worker. A detail is the latest, or the winner's.
  JobStats& operator+=(const JobStats& more);
};

// "anneal 120 proposals; search 4500 positions".
std::string DescribeProgress(const std::vector<EngineStats>& stats);

// The best lower bound that any of the engines has proved.
int64_t LeastMovesOf(const std::vector<EngineStats>& stats);

}  // namespace ice
