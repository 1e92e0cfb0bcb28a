#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "common/solver/engine.h"
#include "common/solver/solver.h"

namespace ice {

// Sums up what each kind of engine has done, and reports progress. Not thread-safe.
class StatsRecorder {
 public:
  // `options` must outlive the recorder.
  explicit StatsRecorder(const SolveOptions& options) : options_(options) {}

  void Record(absl::string_view engine, const Engine::Turn& turn, std::string detail);

  // Tells the user, once, that the search has filled its memory or disk, and the others go on.
  void NoteFullSearch(const absl::Status& why);

  const std::vector<EngineStats>& stats() const { return stats_; }
  Effort effort() const { return effort_; }

 private:
  void ReportProgressIfDue();

  const SolveOptions& options_;
  std::vector<EngineStats> stats_;
  Effort effort_ = 0;
  absl::Time next_report_ = absl::InfinitePast();
  bool not_easy_ = false;
  bool noticed_ = false;
};

}  // namespace ice
