#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "common/base/limits.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/solver/blackboard.h"
#include "common/solver/engine.h"
#include "common/solver/engine_instances.h"
#include "common/solver/solver.h"
#include "common/solver/standings.h"
#include "common/solver/stats_recorder.h"

namespace ice {

// One independent puzzle, and its verdict once an engine has decided it.
struct Subpuzzle {
  const Puzzle* puzzle = nullptr;
  std::optional<Verdict> verdict = std::nullopt;
};

// Shares the cores between the engines of several puzzles, in turns of up to a millisecond. The
// next turn goes to the engine that has had the least effort for its weight. Planners lose weight
// as they fall behind in the Standings.
//
// It uses only the threads that pay: each puzzle's width (see WidthAfter), and one for each copy
// that cooperates and has work. Threads start when they are first needed.
//
// A run is over when every subpuzzle is solved, one is impossible, or a limit is reached. A
// subpuzzle whose engines have all given up gets GaveUp, and the others go on: one of them may yet
// be impossible.
class Portfolio {
 public:
  // Takes on the subpuzzles that have no verdict. The arguments must outlive the portfolio.
  Portfolio(std::span<Subpuzzle> subpuzzles, const SolveOptions& options, const Limits& limits,
            StatsRecorder& recorder);

  // Gives the first copy of each engine turns on this thread, until the recorder shows `effort`.
  // They carry on in Run(), but for the complete search: it sizes itself by the threads and the
  // memory limit, which may yet change, so it starts afresh.
  void WarmUp(Effort effort);

  // Call once. `threads` takes the place of that in the limits.
  void Run(int threads);

 private:
  // The work on one subpuzzle.
  struct Attempt {
    explicit Attempt(Subpuzzle& open) : subpuzzle(open), blackboard(*open.puzzle) {}

    Subpuzzle& subpuzzle;
    Blackboard blackboard;
    Standings standings{blackboard.differences(), blackboard.hull().area()};
    int tasks = 0;
    int width = 0;
    Effort spent = 0;
    std::optional<GaveUp> failure;  // The most telling of its engines' reasons so far.
  };

  // One engine's part in an attempt.
  struct Task {
    Attempt* attempt = nullptr;
    EngineInstance instance;
    std::unique_ptr<Engine> engine = nullptr;  // Made on its first turn.
    Effort spent = 0;
    double clock = instance.pace.delay;    // The effort that an engine of weight 1 is due by now.
    Standings::Entry* standing = nullptr;  // Once it has reported its flaws.
  };

  void TakeTurns(Effort effort_cap);
  Engine::Turn TakeTurn(Task& task, int threads) const;

  // These need the mutex.
  void Enlist(Attempt& attempt, std::span<const EngineInstance> instances);
  void Widen(Attempt& attempt);
  int UsefulThreads() const { return std::clamp(demand_, 1, limits_.threads); }
  bool HasATurnToGive() const { return !waiting_.empty() && running_ < UsefulThreads(); }
  void CallAnotherThread();
  void EndTurn(std::unique_ptr<Task> task, Engine::Turn turn);
  void WakeAnIdleTask(double clock);
  static void AdvanceClock(Task& task, const Engine::Turn& turn);
  void Enqueue(std::unique_ptr<Task> task);
  std::unique_ptr<Task> Dequeue();
  void Settle(Task& task, Verdict verdict);

  const SolveOptions& options_;
  ChildStop finished_;
  Limits limits_;  // The caller's, but stopped by `finished_`.
  std::deque<Attempt> attempts_;

  std::mutex mutex_;
  std::condition_variable changed_;
  StatsRecorder& recorder_;
  std::vector<std::unique_ptr<Task>> waiting_;  // A heap, by clock.
  std::deque<std::unique_ptr<Task>> idle_;      // Each turn that does work wakes the first.
  int running_ = 0;
  int demand_ = 0;  // The threads that would pay, whatever the limit.
  size_t open_attempts_ = 0;

  bool may_start_helpers_ = false;
  ThreadGroup helpers_;
};

}  // namespace ice
