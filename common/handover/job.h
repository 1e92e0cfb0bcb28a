// A job of `ice` for the cluster, and what comes back. Plain data, shared by the command,
// ice-remote and the daemons.

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/solver/solver.h"
#include "common/solver/verdict.h"

namespace ice {

struct ClusterJob {
  Puzzle puzzle;                 // With an empty end, the job is to count what the start can reach.
  std::string engines = "auto";  // As ParseEngines() reads them.
  bool shortest = false;
  uint64_t seed = 0;
  Share share = {};           // Only for a worker.
  bool workers_only = false;  // The coordinator leaves even the search's first steps to them.

  bool counts() const { return puzzle.end.area() == 0; }
};

struct Counted {
  int64_t positions = 0;
};

// Giving up is an error status instead.
using ClusterAnswer = std::variant<Solved, Impossible, Counted>;

absl::StatusOr<ClusterAnswer> AnswerOf(Verdict verdict);
Verdict VerdictOf(absl::StatusOr<ClusterAnswer> answer);  // Which is no count.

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
};

// Called one at a time, from any thread.
struct JobObserver {
  // Workers with this many threads in all have taken the job.
  std::function<void(int)> on_started = [](int) {};

  std::function<void(const std::string&)> on_warning = [](const std::string&) {};

  // Several times a second, and once before the end.
  std::function<void(const JobStats&)> on_stats = [](const JobStats&) {};
};

// Adds each engine's figures to those of the same name. The detail is the latest, or the winner's.
void AddEngineStats(const std::vector<EngineStats>& more, std::vector<EngineStats>& total);

// A table of each worker's share for --stats. Empty when no worker took part.
std::string FormatWorkerStats(const JobStats& stats);

}  // namespace ice
