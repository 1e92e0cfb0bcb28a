#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <limits>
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
#include "common/solver/split_puzzle.h"
#include "common/solver/standings.h"
#include "common/solver/stats_recorder.h"

namespace ice {

// Shares the cores between the engines of a puzzle's parts, in turns of up to a millisecond. The
// next turn goes to the engine that has had the least effort for its weight. Planners lose weight
// as they fall behind in the Standings.
//
// It uses only the threads that pay: each part's width (see WidthAfter), and one for each copy
// that cooperates and has work. Threads start when they are first needed.
//
// One part for each thread *leads*, and gets most of the effort. So parts finish one after another,
// and a job that is stopped has some to save. The others still get turns, because any of them may
// be impossible.
//
// The work is over when the puzzle is decided, a limit is reached, or the engines of every open
// part have given up.
class Portfolio {
 public:
  static constexpr Effort kEndless = std::numeric_limits<Effort>::max();

  // Takes on the open parts, and settles them. `parts` and `recorder` must outlive the portfolio.
  Portfolio(SplitPuzzle& parts, SolveOptions options, const Limits& limits,
            StatsRecorder& recorder);

  // Gives the first copy of each engine turns on this thread, until the recorder shows `effort`.
  // They carry on in Run(), but for the complete search: it sizes itself by the threads and the
  // memory limit, which may yet change, so it starts afresh. Returns whether work is left.
  bool WarmUp(Effort effort);

  // Works until the recorder shows `effort`, and returns whether work is left. `threads` takes the
  // place of that in the limits.
  bool Run(int threads, Effort effort = kEndless);

 private:
  // The work on one part.
  struct PartWork {
    PartWork(const SplitPuzzle& parts, size_t index, const Limits& whole)
        : part(index),
          stop(whole.stop, parts.closed(index)),
          limits{.deadline = whole.deadline, .memory = whole.memory, .stop = stop.token()},
          blackboard(parts.part(index)) {}

    const size_t part;
    ChildStop stop;
    Limits limits;
    Blackboard blackboard;
    Standings standings{blackboard.differences(), blackboard.hull().area()};
    std::atomic<bool> answered = false;
    bool ended = false;
    bool leads = false;
    int copies = 0;
    int width = 0;
    Effort spent = 0;
    std::optional<GaveUp> failure;  // The most telling of its engines' reasons so far.
  };

  // One copy of an engine at work on a part.
  struct Copy {
    PartWork* work = nullptr;
    EngineInstance instance;
    double clock = 0;  // The effort that an engine of weight 1 is due by now.
    std::unique_ptr<Engine> engine = nullptr;  // Made on its first turn.
    Effort spent = 0;
    Standings::Entry* standing = nullptr;  // Once it has reported its flaws.
  };

  void TakeTurns();
  Engine::Turn TakeTurn(Copy& copy, int threads) const;
  void HandIn(PartWork& work, Verdict& answer);
  bool HasWorkLeft() const;

  // These need the mutex.
  void Enlist(PartWork& work, std::span<const EngineInstance> instances, double now);
  void Widen(PartWork& work);
  int UsefulThreads() const { return std::clamp(demand_, 1, limits_.threads); }
  bool HasATurnToGive() const;
  bool IsEarly(const Copy& copy) const;
  void CallAnotherThread();
  void EndTurn(std::unique_ptr<Copy> copy, Engine::Turn turn);
  void WakeAnIdleCopy(double clock);
  void AdvanceClock(Copy& copy, const Engine::Turn& turn) const;
  void Enqueue(std::unique_ptr<Copy> copy);
  std::unique_ptr<Copy> Dequeue();
  void NoteFailure(Copy& copy, const GaveUp& gave_up);
  void End(PartWork& work);
  void ChooseLeaders();

  SplitPuzzle& parts_;
  SolveOptions options_;
  ChildStop finished_;
  Limits limits_;  // The caller's, but stopped by `finished_`.
  Effort effort_cap_ = 0;
  std::deque<PartWork> works_;

  std::mutex mutex_;
  std::condition_variable changed_;
  StatsRecorder& recorder_;
  std::vector<std::unique_ptr<Copy>> waiting_;  // A heap, by clock.
  std::deque<std::unique_ptr<Copy>> idle_;      // Each turn that does work wakes the first.
  std::vector<const Copy*> running_;
  int demand_ = 0;  // The threads that would pay, whatever the limit.
  int open_parts_ = 0;
  int leaders_ = 0;
  size_t next_leader_ = 0;  // No part before it is waiting to lead.

  bool may_start_helpers_ = false;
  ThreadGroup helpers_;
};

}  // namespace ice
