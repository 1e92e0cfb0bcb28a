#include "common/solver/portfolio.h"

#include <algorithm>
#include <functional>
#include <new>
#include <utility>

#include "common/plan/shorten/shorten.h"

namespace ice {
namespace {

// Turns grow with the effort spent. Short ones give every engine an early chance at an easy puzzle,
// and long ones keep an engine's data in the cache.
constexpr Effort kShortestTurn = 50;
constexpr Effort kLongestTurn = 1000;

// The leading parts get this many times the effort of all the others. More saves more work when a
// job is stopped; less finds an impossible part among the others sooner.
constexpr double kLeadersAdvantage = 3;

constexpr Effort kLeastSpent = 1;  // Even a turn without work moves its engine back in the queue.

// An engine with several threads meets them at the end of each turn, so its turns are longer.
constexpr int kSharedTurnFactor = 4;

}  // namespace

Portfolio::Portfolio(SplitPuzzle& parts, SolveOptions options, const Limits& limits,
                     StatsRecorder& recorder)
    : parts_(parts),
      options_(std::move(options)),
      finished_(limits.stop, parts.decided()),
      limits_{.deadline = limits.deadline, .memory = limits.memory, .stop = finished_.token()},
      recorder_(recorder) {
  if (options_.shortest) options_.engines = ForFewestMoves(std::move(options_.engines));
  for (const size_t part : parts.OpenParts()) {
    Attempt& attempt = attempts_.emplace_back(parts, part, limits_);
    Enlist(attempt, FirstInstances(attempt.blackboard, options_, attempt.limits));
    attempt.ended = attempt.tasks == 0;
    if (attempt.ended) {
      parts.Settle(part, GaveUp(GaveUp::Reason::kInconclusive,
                                absl::ResourceExhaustedError("no engine is left to run")));
    } else {
      ++open_attempts_;
    }
  }
  ChooseLeaders();
}

bool Portfolio::WarmUp(Effort effort) {
  effort_cap_ = effort;
  TakeTurns();
  for (const std::unique_ptr<Task>& task : waiting_) {
    if (task->instance.spec.exhaustive) task->engine.reset();
  }
  return HasWorkLeft();
}

bool Portfolio::Run(int threads, Effort effort) {
  effort_cap_ = effort;
  limits_.threads = threads;
  for (Attempt& attempt : attempts_) {
    attempt.limits.threads = threads;
    if (!attempt.ended) Widen(attempt);
  }
  ChooseLeaders();
  may_start_helpers_ = true;
  TakeTurns();
  helpers_.Join();
  return HasWorkLeft();
}

bool Portfolio::HasWorkLeft() const { return !waiting_.empty() && limits_.Check().ok(); }

void Portfolio::Enlist(Attempt& attempt, std::span<const EngineInstance> instances) {
  for (const EngineInstance& instance : instances) {
    Enqueue(std::make_unique<Task>(Task{&attempt, instance}));
    ++attempt.tasks;
    if (instance.brings_thread) ++demand_;
  }
}

void Portfolio::Widen(Attempt& attempt) {
  const int due = WidthAfter(attempt.spent, attempt.blackboard, options_, attempt.limits);
  // An engine that joins late begins level with the others, or it would have all the turns.
  const double now = attempt.width == 0 || waiting_.empty() ? 0 : waiting_.front()->clock;
  for (; attempt.width < due; ++demand_) {
    std::vector<EngineInstance> further =
        FurtherInstances(++attempt.width, attempt.blackboard, options_, attempt.limits);
    for (EngineInstance& instance : further) instance.pace.delay += static_cast<Effort>(now);
    Enlist(attempt, further);
  }
}

void Portfolio::TakeTurns() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return HasATurnToGive() || running_ == 0; });
    if (!HasWorkLeft() || recorder_.effort() >= effort_cap_) break;
    std::unique_ptr<Task> task = Dequeue();
    if (task->attempt->limits.stop.stop_requested()) {
      End(*task->attempt);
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
    if (turn.verdict && StatusOf(*turn.verdict).ok()) HandIn(*task->attempt, *turn.verdict);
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
    may_start_helpers_ = helpers_.StartHelper([this] { TakeTurns(); });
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
    if (const auto* gave_up = std::get_if<GaveUp>(&*turn.verdict)) NoteFailure(*task, *gave_up);
    if (attempt.limits.stop.stop_requested()) End(attempt);
    return;
  }
  AdvanceClock(*task, turn);
  if (turn.idle && (running_ > 0 || !waiting_.empty())) {
    if (task->instance.brings_thread) --demand_;
    idle_.push_back(std::move(task));
  } else {
    Enqueue(std::move(task));
  }
  if (attempt.width > 0 && !attempt.ended) Widen(attempt);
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

// Shortening and saving may take a while, so the other parts go on meanwhile.
void Portfolio::HandIn(Attempt& attempt, Verdict& answer) {
  if (attempt.answered.exchange(true)) return;
  attempt.stop.Request();
  auto* solved = std::get_if<Solved>(&answer);
  if (solved == nullptr) return parts_.Settle(attempt.part, answer);
  Moves moves = std::move(solved->moves);
  if (!options_.shortest) moves = Shorten(attempt.blackboard.puzzle(), std::move(moves), limits_);
  parts_.Settle(attempt.part, Solved{std::move(moves)});
}

void Portfolio::AdvanceClock(Task& task, const Engine::Turn& turn) const {
  const Pace& pace = task.instance.pace;
  double time = pace.ClockAt(task.spent) - pace.ClockAt(task.spent - turn.spent);
  if (turn.flaws) {
    Standings& standings = task.attempt->standings;
    if (task.standing == nullptr) task.standing = &standings.Join();
    task.standing->Record(*turn.flaws, task.spent);
    time *= standings.HandicapOf(*task.standing);
  }
  if (!task.attempt->leads && leaders_ > 0) {
    time *= std::max(kLeadersAdvantage * (open_attempts_ - leaders_) / leaders_, 1.0);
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

void Portfolio::NoteFailure(Task& task, const GaveUp& gave_up) {
  Attempt& attempt = *task.attempt;
  if (!attempt.limits.Check().ok()) return;
  // Between equal reasons, that of the engine which could have decided the puzzle matters more.
  const bool exhaustive = task.instance.spec.exhaustive;
  if (!attempt.failure || gave_up.reason > attempt.failure->reason ||
      (exhaustive && gave_up.reason == attempt.failure->reason)) {
    attempt.failure = gave_up;
  }
  // No other engine can find the fewest moves, so without it there is little to wait for.
  if (exhaustive && options_.shortest) {
    attempt.failure = gave_up;
  } else if (--attempt.tasks > 0) {
    const bool full =
        gave_up.reason == GaveUp::Reason::kOutOfMemory || absl::IsDataLoss(gave_up.why);
    if (exhaustive && full) recorder_.NoteFullSearch(gave_up.why);
    return;
  }
  parts_.Settle(attempt.part, *attempt.failure);
  attempt.stop.Request();
}

void Portfolio::End(Attempt& attempt) {
  if (std::exchange(attempt.ended, true)) return;
  demand_ -= attempt.width;
  --open_attempts_;
  if (attempt.leads) --leaders_;
  ChooseLeaders();
}

void Portfolio::ChooseLeaders() {
  for (; leaders_ < limits_.threads && next_leader_ < attempts_.size(); ++next_leader_) {
    Attempt& attempt = attempts_[next_leader_];
    attempt.leads = !attempt.ended;
    if (attempt.leads) ++leaders_;
  }
}

}  // namespace ice
