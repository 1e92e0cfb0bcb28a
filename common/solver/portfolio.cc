#include "common/solver/portfolio.h"

#include <algorithm>
#include <functional>
#include <new>
#include <system_error>
#include <thread>
#include <utility>

namespace ice {
namespace {

// Turns grow with the effort spent. Short ones let an easy puzzle end sooner, since the answer
// waits for every thread's turn; long ones keep an engine's data in the cache.
constexpr Effort kShortestTurn = 50;
constexpr Effort kLongestTurn = 1000;

constexpr Effort kLeastSpent = 1;  // Even a turn without work moves its engine back in the queue.

// An engine with several threads meets them at the end of each turn, so its turns are longer.
constexpr int kSharedTurnFactor = 4;

}  // namespace

Portfolio::Portfolio(std::span<Case> cases, const SolveOptions& options, const Limits& limits,
                     Scoreboard& scoreboard)
    : options_(options), caller_limits_(limits), limits_(limits), scoreboard_(scoreboard) {
  limits_.stop = finished_.get_token();
  for (Case& subject : cases) {
    if (subject.verdict) continue;
    Contest& contest = contests_.emplace_back(subject);
    for (Entrant& entrant : ChooseLineup(contest.board, options, limits_)) {
      Enqueue(std::make_unique<Runner>(Runner{&contest, std::move(entrant)}));
      ++contest.runners;
    }
  }
  open_contests_ = contests_.size();
}

void Portfolio::Run(Effort effort_cap) {
  const std::stop_callback forward_stop(caller_limits_.stop, [this] { finished_.request_stop(); });
  const int threads = std::min(limits_.threads, static_cast<int>(waiting_.size()));
  std::vector<std::jthread> helpers;
  try {
    while (std::ssize(helpers) + 1 < threads) {
      helpers.emplace_back([this, effort_cap] { TakeTurns(effort_cap); });
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
  }
  TakeTurns(effort_cap);
}

void Portfolio::TakeTurns(Effort effort_cap) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return !waiting_.empty() || running_ == 0; });
    if (waiting_.empty() || scoreboard_.effort() >= effort_cap || !limits_.Check().ok()) break;
    std::unique_ptr<Runner> runner = Dequeue();
    if (runner->contest->subject.verdict) continue;

    const int spare_threads = limits_.threads - running_ - static_cast<int>(waiting_.size());
    ++running_;
    lock.unlock();
    Engine::Turn turn = TakeTurn(*runner, std::max(1, spare_threads));
    std::string detail = runner->engine ? runner->engine->Describe() : "out of memory";
    if (turn.verdict) runner->engine.reset();
    lock.lock();
    --running_;

    scoreboard_.Record(runner->entrant.name, turn, std::move(detail));
    if (turn.verdict) {
      Settle(*runner, *std::move(turn.verdict));
    } else {
      Enqueue(std::move(runner));  // This thread takes a runner next, so no other need wake.
    }
  }
  Finish();
}

Engine::Turn Portfolio::TakeTurn(Runner& runner, int threads) const {
  Effort effort = std::clamp(runner.spent / 4, kShortestTurn, kLongestTurn);
  if (threads > 1) effort *= Effort{threads} * kSharedTurnFactor;
  Engine::Turn turn;
  const auto advance = [&] {
    try {
      if (!runner.engine) runner.engine = runner.entrant.make();
      turn = runner.engine->Advance(effort, threads);
    } catch (const std::bad_alloc&) {  // The system may have less than the budget, as under ulimit.
      runner.engine.reset();
      turn.verdict = GaveUp{absl::ResourceExhaustedError("the system is out of memory")};
    }
  };
  if (options_.run_turn) {
    options_.run_turn(advance);
  } else {
    advance();
  }
  turn.spent = std::max(turn.spent, kLeastSpent);
  runner.spent += turn.spent;
  return turn;
}

void Portfolio::Enqueue(std::unique_ptr<Runner> runner) {
  waiting_.push_back(std::move(runner));
  std::ranges::push_heap(waiting_, std::greater(), &Runner::clock);
}

std::unique_ptr<Portfolio::Runner> Portfolio::Dequeue() {
  std::ranges::pop_heap(waiting_, std::greater(), &Runner::clock);
  std::unique_ptr<Runner> runner = std::move(waiting_.back());
  waiting_.pop_back();
  return runner;
}

void Portfolio::Settle(Runner& runner, Verdict verdict) {
  Contest& contest = *runner.contest;
  if (contest.subject.verdict) return;
  if (const auto* gave_up = std::get_if<GaveUp>(&verdict)) {
    if (!limits_.Check().ok()) return;
    // The search is the one complete engine, so its reason matters most.
    const bool searched = runner.entrant.name == kSearchEngine;
    if (contest.failure.ok() || searched) contest.failure = gave_up->why;
    // Only the search can find the fewest moves, so without it there is little to wait for.
    if (--contest.runners > 0 && !(searched && options_.shortest)) {
      const bool declined = runner.spent <= kLeastSpent;
      if (searched && !declined && absl::IsResourceExhausted(gave_up->why))
        scoreboard_.NoteFullSearch();
      return;
    }
    verdict = GaveUp{contest.failure};
  }
  const bool impossible = std::holds_alternative<Impossible>(verdict);
  contest.subject.verdict = std::move(verdict);
  if (--open_contests_ == 0 || impossible) Finish();
}

void Portfolio::Finish() {
  finished_.request_stop();
  changed_.notify_all();
}

}  // namespace ice
