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

// On a spare thread, an engine of weight 1 gets at most this share of all effort.
constexpr double kFastestClock = 0.4;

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
    PartWork& work = works_.emplace_back(parts, part, limits_);
    Enlist(work, FirstInstances(work.blackboard, options_, work.limits), /*now=*/0);
    work.ended = work.copies == 0;
    if (work.ended) {
      parts.Settle(part, GaveUp(GaveUp::Reason::kInconclusive,
                                absl::ResourceExhaustedError("no engine is left to run")));
    } else {
      ++open_parts_;
    }
  }
  ChooseLeaders();
}

bool Portfolio::WarmUp(Effort effort) {
  effort_cap_ = effort;
  TakeTurns();
  for (const std::unique_ptr<Copy>& copy : waiting_) {
    if (copy->instance.spec.exhaustive) copy->engine.reset();
  }
  return HasWorkLeft();
}

bool Portfolio::Run(int threads, Effort effort) {
  effort_cap_ = effort;
  limits_.threads = threads;
  for (PartWork& work : works_) {
    work.limits.threads = threads;
    if (!work.ended) Widen(work);
  }
  ChooseLeaders();
  may_start_helpers_ = true;
  TakeTurns();
  helpers_.Join();
  return HasWorkLeft();
}

bool Portfolio::HasWorkLeft() const { return !waiting_.empty() && limits_.Check().ok(); }

void Portfolio::Enlist(PartWork& work, std::span<const EngineInstance> instances, double now) {
  for (const EngineInstance& instance : instances) {
    Enqueue(std::make_unique<Copy>(Copy{&work, instance, now + instance.pace.delay}));
    ++work.copies;
    if (instance.brings_thread) ++demand_;
  }
}

void Portfolio::Widen(PartWork& work) {
  const int due = WidthAfter(work.spent, work.blackboard, options_, work.limits);
  // An engine that joins late begins level with the others, or it would have all the turns.
  const double now = work.width == 0 || waiting_.empty() ? 0 : waiting_.front()->clock;
  for (; work.width < due; ++demand_) {
    Enlist(work, FurtherInstances(++work.width, work.blackboard, options_, work.limits), now);
  }
}

void Portfolio::TakeTurns() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return HasATurnToGive() || running_.empty(); });
    if (!HasWorkLeft() || recorder_.effort() >= effort_cap_) break;
    std::unique_ptr<Copy> copy = Dequeue();
    if (copy->work->limits.stop.stop_requested()) {
      End(*copy->work);
      if (copy->instance.brings_thread) --demand_;
      WakeAnIdleCopy(copy->clock);
      continue;
    }

    const int spare_threads = UsefulThreads() - static_cast<int>(running_.size() + waiting_.size());
    running_.push_back(copy.get());
    if (HasATurnToGive()) CallAnotherThread();
    lock.unlock();
    Engine::Turn turn = TakeTurn(*copy, std::max(1, spare_threads));
    std::string detail = copy->engine ? copy->engine->Describe() : "out of memory";
    if (turn.verdict) copy->engine.reset();
    if (turn.verdict && StatusOf(*turn.verdict).ok()) HandIn(*copy->work, *turn.verdict);
    lock.lock();
    std::erase(running_, copy.get());

    recorder_.Record(copy->instance.spec.name, turn, std::move(detail));
    EndTurn(std::move(copy), std::move(turn));
  }
  may_start_helpers_ = false;
  changed_.notify_all();
}

bool Portfolio::HasATurnToGive() const {
  return !waiting_.empty() && std::ssize(running_) < UsefulThreads() && !IsEarly(*waiting_.front());
}

// Beyond a part's width, copies that cooperate leave a thread to spare. If the other engines had
// all of it, they would waste work, and the builder would answer just before a planner with far
// fewer moves.
bool Portfolio::IsEarly(const Copy& copy) const {
  const auto cooperates_behind = [&](const Copy* other) {
    return other->instance.brings_thread && other->clock < copy.clock;
  };
  return !copy.instance.brings_thread && std::ssize(running_) >= copy.work->width &&
         copy.clock > kFastestClock * recorder_.effort() &&
         std::ranges::any_of(running_, cooperates_behind);
}

// That thread calls the next in its turn, if there is work for more.
void Portfolio::CallAnotherThread() {
  if (may_start_helpers_ && std::ssize(running_) > helpers_.size()) {
    may_start_helpers_ = helpers_.StartHelper([this] { TakeTurns(); });
  } else {
    changed_.notify_one();
  }
}

void Portfolio::EndTurn(std::unique_ptr<Copy> copy, Engine::Turn turn) {
  PartWork& work = *copy->work;
  work.spent += turn.spent;
  if (!turn.idle) WakeAnIdleCopy(copy->clock);
  if (turn.verdict) {
    if (copy->standing != nullptr) copy->standing->Withdraw();
    if (copy->instance.brings_thread) --demand_;
    if (const auto* gave_up = std::get_if<GaveUp>(&*turn.verdict)) NoteFailure(*copy, *gave_up);
    if (work.limits.stop.stop_requested()) End(work);
    return;
  }
  AdvanceClock(*copy, turn);
  if (turn.idle && !(running_.empty() && waiting_.empty())) {
    if (copy->instance.brings_thread) --demand_;
    idle_.push_back(std::move(copy));
  } else {
    Enqueue(std::move(copy));
  }
  if (work.width > 0 && !work.ended) Widen(work);
}

void Portfolio::WakeAnIdleCopy(double clock) {
  if (idle_.empty()) return;
  std::unique_ptr<Copy> copy = std::move(idle_.front());
  idle_.pop_front();
  copy->clock = std::max(copy->clock, clock);
  if (copy->instance.brings_thread) ++demand_;
  Enqueue(std::move(copy));
}

Engine::Turn Portfolio::TakeTurn(Copy& copy, int threads) const {
  Effort effort = std::clamp(copy.spent / 4, kShortestTurn, kLongestTurn);
  if (threads > 1) effort *= Effort{threads} * kSharedTurnFactor;
  Engine::Turn turn;
  const auto advance = [&] {
    try {
      if (!copy.engine) copy.engine = copy.instance.spec.make(copy.instance.context);
      turn = copy.engine->Advance(effort, threads);
    } catch (const std::bad_alloc&) {  // The system may have less than the budget, as under ulimit.
      copy.engine.reset();
      turn.verdict = GaveUp{absl::ResourceExhaustedError("the system is out of memory")};
    }
  };
  if (options_.run_turn) {
    options_.run_turn(advance);
  } else {
    advance();
  }
  turn.spent = std::max(turn.spent, kLeastSpent);
  copy.spent += turn.spent;
  return turn;
}

// Shortening and saving may take a while, so the other parts go on meanwhile.
void Portfolio::HandIn(PartWork& work, Verdict& answer) {
  if (work.answered.exchange(true)) return;
  work.stop.Request();
  auto* solved = std::get_if<Solved>(&answer);
  if (solved == nullptr) return parts_.Settle(work.part, answer);
  Moves moves = std::move(solved->moves);
  if (!options_.shortest) moves = Shorten(work.blackboard.puzzle(), std::move(moves), limits_);
  parts_.Settle(work.part, Solved{std::move(moves)});
}

void Portfolio::AdvanceClock(Copy& copy, const Engine::Turn& turn) const {
  const Pace& pace = copy.instance.pace;
  double time = pace.ClockAt(copy.spent) - pace.ClockAt(copy.spent - turn.spent);
  if (turn.flaws) {
    Standings& standings = copy.work->standings;
    if (copy.standing == nullptr) copy.standing = &standings.Join();
    copy.standing->Record(*turn.flaws, copy.spent);
    time *= standings.HandicapOf(*copy.standing);
  }
  if (!copy.work->leads && leaders_ > 0) {
    time *= std::max(kLeadersAdvantage * (open_parts_ - leaders_) / leaders_, 1.0);
  }
  copy.clock += time;
}

void Portfolio::Enqueue(std::unique_ptr<Copy> copy) {
  waiting_.push_back(std::move(copy));
  std::ranges::push_heap(waiting_, std::greater(), &Copy::clock);
}

std::unique_ptr<Portfolio::Copy> Portfolio::Dequeue() {
  std::ranges::pop_heap(waiting_, std::greater(), &Copy::clock);
  std::unique_ptr<Copy> copy = std::move(waiting_.back());
  waiting_.pop_back();
  return copy;
}

void Portfolio::NoteFailure(Copy& copy, const GaveUp& gave_up) {
  PartWork& work = *copy.work;
  if (!work.limits.Check().ok()) return;
  // Between equal reasons, that of the engine which could have decided the puzzle matters more.
  const bool exhaustive = copy.instance.spec.exhaustive;
  if (!work.failure || gave_up.reason > work.failure->reason ||
      (exhaustive && gave_up.reason == work.failure->reason)) {
    work.failure = gave_up;
  }
  // No other engine can find the fewest moves, so without it there is little to wait for.
  if (exhaustive && options_.shortest) {
    work.failure = gave_up;
  } else if (--work.copies > 0) {
    const bool full =
        gave_up.reason == GaveUp::Reason::kOutOfMemory || absl::IsDataLoss(gave_up.why);
    if (exhaustive && full) recorder_.NoteFullSearch(gave_up.why);
    return;
  }
  parts_.Settle(work.part, *work.failure);
  work.stop.Request();
}

void Portfolio::End(PartWork& work) {
  if (std::exchange(work.ended, true)) return;
  demand_ -= work.width;
  --open_parts_;
  if (work.leads) --leaders_;
  ChooseLeaders();
}

void Portfolio::ChooseLeaders() {
  for (; leaders_ < limits_.threads && next_leader_ < works_.size(); ++next_leader_) {
    PartWork& work = works_[next_leader_];
    work.leads = !work.ended;
    if (work.leads) ++leaders_;
  }
}

}  // namespace ice
