#pragma once

#include <condition_variable>
#include <deque>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "common/base/limits.h"
#include "common/solver/blackboard.h"
#include "common/solver/engine.h"
#include "common/solver/lineup.h"
#include "common/solver/scoreboard.h"
#include "common/solver/solver.h"

namespace ice {

// One independent puzzle, and its verdict once an engine has decided it.
struct Case {
  const Puzzle* puzzle = nullptr;
  std::optional<Verdict> verdict = std::nullopt;
};

// Shares the cores between the engines of several puzzles, in turns of up to a millisecond. The
// next turn goes to the engine that has had the least effort for its weight.
//
// A run is over when every case is solved, one is impossible, or a limit is reached. A case whose
// engines have all given up gets GaveUp, and the others go on: one of them may yet be impossible.
class Portfolio {
 public:
  static constexpr Effort kUnbounded = std::numeric_limits<Effort>::max();

  // Takes on the cases that have no verdict. The arguments must outlive the portfolio.
  Portfolio(std::span<Case> cases, const SolveOptions& options, const Limits& limits,
            Scoreboard& scoreboard);

  // Call once. Also stops when the scoreboard shows `effort_cap`.
  void Run(Effort effort_cap = kUnbounded);

 private:
  // A case in progress.
  struct Contest {
    explicit Contest(Case& open_case) : subject(open_case), board(*open_case.puzzle) {}

    Case& subject;
    Blackboard board;
    int runners = 0;
    absl::Status failure;  // Why its engines have given up, so far.
  };

  struct Runner {
    Contest* contest = nullptr;
    Entrant entrant;
    std::unique_ptr<Engine> engine = nullptr;  // Made on its first turn.
    Effort spent = 0;

    double clock() const { return entrant.pace.ClockAt(spent); }
  };

  void TakeTurns(Effort effort_cap);
  Engine::Turn TakeTurn(Runner& runner, int threads) const;

  // These need the mutex.
  void Enqueue(std::unique_ptr<Runner> runner);
  std::unique_ptr<Runner> Dequeue();
  void Settle(Runner& runner, Verdict verdict);
  void Finish();

  const SolveOptions& options_;
  std::stop_source finished_;
  const Limits& caller_limits_;
  Limits limits_;  // The caller's, but stopped by `finished_`.
  std::deque<Contest> contests_;

  std::mutex mutex_;
  std::condition_variable changed_;
  Scoreboard& scoreboard_;
  std::vector<std::unique_ptr<Runner>> waiting_;  // A heap, by clock.
  int running_ = 0;
  size_t open_contests_ = 0;
};

}  // namespace ice
