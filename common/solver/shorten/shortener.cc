#include "common/solver/shorten/shortener.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/base/random.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/board/rules.h"

namespace ice {
namespace {

constexpr absl::Duration kShortenerReportInterval = absl::Milliseconds(100);

// Falls from 1 to 0 in each of several spells. The last is the second half of the time, the one
// before it the second quarter, and so on: whenever the user stops, a spell has ended not long ago.
float WarmthAt(absl::Duration elapsed, absl::Duration total) {
  constexpr absl::Duration kLongestPlan = absl::Hours(1 << 16);
  int spell = 0;
  const double progress =
      std::frexp(absl::FDivDuration(elapsed, std::min(total, kLongestPlan)), &spell);
  return static_cast<float>(std::clamp(2 * (1 - progress), 0.0, 1.0));
}

}  // namespace

Shortener::Shortener(const Puzzle& puzzle, ShortenOptions options, MemoryBudget& memory)
    : puzzle_(puzzle),
      options_(std::move(options)),
      parts_(SplitIntoParts(puzzle)),
      search_memory_(memory.Available() / 4 * 3, &memory) {
  Random random(options_.seed);
  for (const Part& part : parts_) {
    shorteners_.emplace_back(part.puzzle, random.Next(), memory,
                             options_.searches ? &search_memory_ : nullptr);
  }
}

absl::Status Shortener::Offer(const Moves& moves) {
  ICE_RETURN_IF_ERROR(Replay(puzzle_, moves));
  // No two parts share a row. Where a part is on the board several times, its first place will do.
  std::vector<int> part_of_row(puzzle_.start.height(), -1);
  for (int i = 0; i < std::ssize(parts_); ++i) {
    std::fill_n(&part_of_row[parts_[i].origins.front().y], parts_[i].puzzle.start.height(), i);
  }
  std::vector<Moves> by_part(parts_.size());
  for (const auto [from, direction] : moves) {
    const int part = part_of_row[from.y];
    if (part < 0) continue;
    const Cell origin = parts_[part].origins.front();
    by_part[part].push_back({{from.x - origin.x, from.y - origin.y}, direction});
  }
  for (size_t i = 0; i < parts_.size(); ++i) shorteners_[i].Offer(by_part[i]);
  return absl::OkStatus();
}

absl::Status Shortener::Run(int threads, absl::Time deadline, const std::stop_token& stop) {
  queue_.clear();
  int64_t useful_threads = 0;
  for (PartShortener& part : shorteners_) {
    queue_.push_back(&part);
    useful_threads += part.UsefulThreads();
  }
  threads = static_cast<int>(std::clamp<int64_t>(useful_threads, 1, threads));
  ChildStop finished(stop);
  const PartShortener::Turns turns = {
      .limits = {.threads = threads, .deadline = deadline, .stop = finished.token()},
      .run_turn = options_.run_turn};
  const absl::Time began = Now();
  const auto work = [&] {
    TakeTurns(turns, began);
    finished.Request();
  };
  ThreadGroup helpers;
  helpers.GrowTo(threads - 1, work);
  work();
  helpers.Join();
  absl::Status status;
  for (PartShortener& part : shorteners_) status.Update(part.Finish());
  return status;
}

void Shortener::TakeTurns(const PartShortener::Turns& turns, absl::Time began) {
  while (turns.limits.Check().ok()) {
    std::unique_lock lock(mutex_);
    while (!queue_.empty() && queue_.front()->done()) queue_.pop_front();
    if (queue_.empty()) return;
    PartShortener* const part = queue_.front();
    queue_.pop_front();
    queue_.push_back(part);
    const absl::Time now = Now();
    if (options_.on_progress && now >= next_report_) {
      next_report_ = now + kShortenerReportInterval;
      options_.on_progress(progress());
    }
    lock.unlock();
    part->Step(turns, WarmthAt(now - began, turns.limits.deadline - began));
  }
}

ShortenProgress Shortener::progress() const {
  ShortenProgress sum;
  for (size_t i = 0; i < parts_.size(); ++i) {
    sum.least += shorteners_[i].least() * std::ssize(parts_[i].origins);
    sum.effort += shorteners_[i].effort();
    sum.best += shorteners_[i].best_count() * std::ssize(parts_[i].origins);
  }
  return sum;
}

Moves Shortener::Best() const {
  Moves moves;
  for (size_t i = 0; i < parts_.size(); ++i) {
    const Moves own = parts_[i].OnWholeBoard(shorteners_[i].Best());
    moves.insert(moves.end(), own.begin(), own.end());
  }
  return moves;
}

}  // namespace ice
