#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "cli/client/client.h"
#include "cli/ice/job_flags.h"
#include "common/base/limits.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/program/progress_line.h"
#include "common/program/time_limit.h"
#include "common/search/driver/checkpoint_store.h"
#include "common/solver/verdict.h"

namespace ice {

// One run of `ice` under the user's limits, from the first byte read to the answer. The time limit
// can end the process at any moment while a job exists, so print the answer only afterwards.
//
// Progress, notices and statistics go to standard error as the flags ask.
class Job {
 public:
  explicit Job(const JobFlags& flags);

  // What is read counts against the memory limit.
  MemoryClaim* input_memory() { return &input_memory_; }
  MemoryBudget& memory() { return memory_; }

  Verdict Decide(const Puzzle& puzzle) { return Decide(puzzle, /*list_positions=*/false); }

  // Like Decide(), but an IMPOSSIBLE comes with all that a certificate needs. If the workers'
  // verdict lacks that, this machine decides the puzzle again, except under --require-cluster.
  Verdict DecideWithProof(const Puzzle& puzzle);

  absl::StatusOr<Explored> CountPositions(const Board& start);

  // The file that --checkpoint keeps, which is of no use once the answer is out. Or else empty.
  std::string checkpoint_path() const { return store_ ? store_->checkpoint().path() : ""; }

  // Once a puzzle with --shortest is over: the most moves that a search has proved necessary.
  int64_t least_moves() const {
    return std::max(own_least_moves_, LeastMovesOf(cluster_stats_.engines));
  }

 private:
  Verdict Decide(const Puzzle& puzzle, bool list_positions);
  void ReceivePositions(const PositionBlock& block);

  // Fills in the threads and the memory that the user left to the machine.
  const Limits& Widen();

  // Opens what --spill and --checkpoint name.
  absl::Status OpenStorage(SearchGoal goal, const Puzzle& puzzle);
  SearchStorage storage() const { return {flags_.spill_folder.value_or(""), store_.get()}; }

  // Runs `local` against the cluster, if there is one, and reports the statistics.
  Verdict Run(ClientJob job, LocalRun local);

  // How far the work here has got, as a phrase and as a table.
  void NoteOwnProgress(std::string phrase, std::string table);
  void NoteEvent(const JobEvent& event);

  // Adds the limit, how far the work got, and what to try.
  GaveUp ExplainFullMemory(const GaveUp& gave_up) const;

  std::string Stats() const;

  const JobFlags& flags_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<TimeLimitBackstop> backstop_;
  const absl::Time deadline_;
  std::unique_ptr<CheckpointStore> store_;

  std::mutex mutex_;  // Guards the next four, which the thread that follows the workers uses too.
  ProgressLine progress_;
  std::string own_progress_;
  std::string own_stats_;
  JobStats cluster_stats_;

  // From the workers' last try. Null until a block has come.
  absl::StatusOr<std::shared_ptr<PositionList>> received_ = nullptr;

  MemoryBudget memory_;
  MemoryClaim input_memory_;
  Limits limits_;
  bool widened_ = false;
  int64_t own_least_moves_ = 0;
};

}  // namespace ice
