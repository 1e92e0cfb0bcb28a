#include "common/solver/portfolio.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <new>
#include <utility>

namespace ice {
namespace {

// Turns grow with the effort spent. Short ones give every engine an early chance at an easy puzzle,
// and long ones keep an engine's data in the cache.
constexpr Effort kShortestTurn = 50;
constexpr Effort kLongestTurn = 1000;

constexpr Effort kEndless = std::numeric_limits<Effort>::max();

constexpr Effort kLeastSpent = 1;  // Even a turn without work moves its engine back in the queue.

// An engine with several threads meets them at the end of each turn, so its turns are longer.
constexpr int kSharedTurnFactor = 4;

}  // namespace

Portfolio::Portfolio(std::span<Subpuzzle> subpuzzles, const SolveOptions& options,
                     const Limits& limits, StatsRecorder& recorder)
    : options_(options), finished_(limits.stop), limits_(limits), recorder_(recorder) {
  limits_.threads = 1;
  limits_.stop = finished_.token();
  for (Subpuzzle& subpuzzle : subpuzzles) {
    if (subpuzzle.verdict) continue;
    Attempt& attempt = attempts_.emplace_back(subpuzzle);
    Enlist(attempt, FirstInstances(attempt.blackboard, options_, limits_));
    if (attempt.tasks > 0) {
      ++open_attempts_;
    } else {
      subpuzzle.verdict = GaveUp(GaveUp::Reason::kInconclusive,
                                 absl::ResourceExhaustedError("no engine is left to run"));
    }
  }
}

void Portfolio::WarmUp(Effort effort) {
  TakeTurns(effort);
  for (const std::unique_ptr<Task>& task : waiting_) {
    if (task->instance.spec.exhaustive) task->engine.reset();
  }
}

void Portfolio::Run(int threads) {
  limits_.threads = threads;
  for (Attempt& attempt : attempts_) {
    if (!attempt.subpuzzle.verdict) Widen(attempt);
  }
  may_start_helpers_ = true;
  TakeTurns(kEndless);
  helpers_.Join();
}

void Portfolio::Enlist(Attempt& attempt, std::span<const EngineInstance> instances) {
  for (const EngineInstance& instance : instances) {
    Enqueue(std::make_unique<Task>(Task{&attempt, instance}));
    ++attempt.tasks;
    if (instance.brings_thread) ++demand_;
  }
}

void Portfolio::Widen(Attempt& attempt) {
  const int due = WidthAfter(attempt.spent, attempt.blackboard, options_, limits_);
  // An engine that joins late begins level with the others, or it would have all the turns.
  const double now = attempt.width == 0 || waiting_.empty() ? 0 : waiting_.front()->clock;
  for (; attempt.width < due; ++demand_) {
    std::vector<EngineInstance> further =
        FurtherInstances(++attempt.width, attempt.blackboard, options_, limits_);
    for (EngineInstance& instance : further) instance.pace.delay += static_cast<Effort>(now);
    Enlist(attempt, further);
  }
}

void Portfolio::TakeTurns(Effort effort_cap) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return HasATurnToGive() || running_ == 0; });
    if (waiting_.empty() || recorder_.effort() >= effort_cap || !limits_.Check().ok()) break;
    std::unique_ptr<Task> task = Dequeue();
    if (task->attempt->subpuzzle.verdict) {
      if (task->instance.brings_thread) --demand_;
      WakeAnIdleTask(task->clock);
      continue;
    }

    const int spare_threads = UsefulThreads() - running_ - static_cast<int>(waiting_.size());
    ++running_;
    if (HasATurnToGive()) CallAnotherThread();
    lock.unlock();
    Engine::Turn turn = TakeTurn(*task, std::max(1, spare_threads));
    std::string detail = task->engine ? task->engine->Describe() : "out of memory";
    if (turn.verdict) task->engine.reset();
    lock.lock();
    --running_;

    recorder_.Record(task->instance.spec.name, turn, std::move(detail));
    EndTurn(std::move(task), std::move(turn));
  }
  may_start_helpers_ = false;
  changed_.notify_all();
}

// That thread calls the next in its turn, if there is work for more.
void Portfolio::CallAnotherThread() {
  if (may_start_helpers_ && running_ > helpers_.size()) {
    may_start_helpers_ = helpers_.StartHelper([this] { TakeTurns(kEndless); });
  } else {
    changed_.notify_one();
  }
}

void Portfolio::EndTurn(std::unique_ptr<Task> task, Engine::Turn turn) {
  Attempt& attempt = *task->attempt;
  attempt.spent += turn.spent;
  if (!turn.idle) WakeAnIdleTask(task->clock);
  if (turn.verdict) {
    if (task->standing != nullptr) task->standing->Withdraw();
    if (task->instance.brings_thread) --demand_;
    Settle(*task, *std::move(turn.verdict));
    return;
  }
  AdvanceClock(*task, turn);
  if (turn.idle && (running_ > 0 || !waiting_.empty())) {
    if (task->instance.brings_thread) --demand_;
    idle_.push_back(std::move(task));
  } else {
    Enqueue(std::move(task));
  }
  if (attempt.width > 0 && !attempt.subpuzzle.verdict) Widen(attempt);
}

void Portfolio::WakeAnIdleTask(double clock) {
  if (idle_.empty()) return;
  std::unique_ptr<Task> task = std::move(idle_.front());
  idle_.pop_front();
  task->clock = std::max(task->clock, clock);
  if (task->instance.brings_thread) ++demand_;
  Enqueue(std::move(task));
}

Engine::Turn Portfolio::TakeTurn(Task& task, int threads) const {
  Effort effort = std::clamp(task.spent / 4, kShortestTurn, kLongestTurn);
  if (threads > 1) effort *= Effort{threads} * kSharedTurnFactor;
  Engine::Turn turn;
  const auto advance = [&] {
    try {
      if (!task.engine) task.engine = task.instance.spec.make(task.instance.context);
      turn = task.engine->Advance(effort, threads);
    } catch (const std::bad_alloc&) {  // The system may have less than the budget, as under ulimit.
      task.engine.reset();
      turn.verdict = GaveUp{absl::ResourceExhaustedError("the system is out of memory")};
    }
  };
  if (options_.run_turn) {
    options_.run_turn(advance);
  } else {
    advance();
  }
  turn.spent = std::max(turn.spent, kLeastSpent);
  task.spent += turn.spent;
  return turn;
}

void Portfolio::AdvanceClock(Task& task, const Engine::Turn& turn) {
  const Pace& pace = task.instance.pace;
  double time = pace.ClockAt(task.spent) - pace.ClockAt(task.spent - turn.spent);
  if (turn.flaws) {
    Standings& standings = task.attempt->standings;
    if (task.standing == nullptr) task.standing = &standings.Join();
    task.standing->Record(*turn.flaws, task.spent);
    time *= standings.HandicapOf(*task.standing);
  }
  task.clock += time;
}

void Portfolio::Enqueue(std::unique_ptr<Task> task) {
  waiting_.push_back(std::move(task));
  std::ranges::push_heap(waiting_, std::greater(), &Task::clock);
}

std::unique_ptr<Portfolio::Task> Portfolio::Dequeue() {
  std::ranges::pop_heap(waiting_, std::greater(), &Task::clock);
  std::unique_ptr<Task> task = std::move(waiting_.back());
  waiting_.pop_back();
  return task;
}

void Portfolio::Settle(Task& task, Verdict verdict) {
  Attempt& attempt = *task.attempt;
  if (attempt.subpuzzle.verdict) return;
  if (const auto* gave_up = std::get_if<GaveUp>(&verdict)) {
    if (!limits_.Check().ok()) return;
    // Between equal reasons, that of the engine which could have decided the puzzle matters more.
    const bool exhaustive = task.instance.spec.exhaustive;
    if (!attempt.failure || gave_up->reason > attempt.failure->reason ||
        (exhaustive && gave_up->reason == attempt.failure->reason)) {
      attempt.failure = *gave_up;
    }
    // No other engine can find the fewest moves, so without it there is little to wait for.
    if (exhaustive && options_.shortest) {
      attempt.failure = *gave_up;
    } else if (--attempt.tasks > 0) {
      const bool full =
          gave_up->reason == GaveUp::Reason::kOutOfMemory || absl::IsDataLoss(gave_up->why);
      if (exhaustive && full) recorder_.NoteFullSearch(gave_up->why);
      return;
    }
    verdict = *attempt.failure;
  }
  demand_ -= attempt.width;
  const bool impossible = std::holds_alternative<Impossible>(verdict);
  attempt.subpuzzle.verdict = std::move(verdict);
  if (--open_attempts_ == 0 || impossible) finished_.Request();
}

}  // namespace ice
