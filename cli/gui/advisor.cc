#include "cli/gui/advisor.h"

#include <algorithm>
#include <utility>

#include "common/base/threads.h"

namespace ice {
namespace {

// Trades memory and the time of each look-up against solving an old position again.
constexpr size_t kMostFindings = 256;

// Each try is this many times as long as the last, so the earlier ones add a third at most.
constexpr int kPatienceGrowth = 4;
constexpr int kMostPatience = 1 << 20;

bool BeginsWith(const Moves& whole, const Moves& prefix) {
  return std::ranges::mismatch(whole, prefix).in2 == prefix.end();
}

Moves PathOf(const Game& game) {
  Moves path;
  for (const Slide& slide : game.history()) path.push_back(slide.move());
  return path;
}

}  // namespace

Advisor::Advisor(Solver solver) : solver_(std::move(solver)) {}

Outlook Advisor::Consult(const Game& game) {
  const Moves path = PathOf(game);
  if (path != current_path_) Stop();
  if (game.position() == game.puzzle().end) return Winnable{};
  Outlook outlook = Recall(path);
  if (std::holds_alternative<Thinking>(outlook) && !current_path_) Investigate(game, 1);
  return outlook;
}

void Advisor::ThinkLonger(const Game& game) {
  const Moves path = PathOf(game);
  std::unique_lock lock(mutex_);
  const auto given_up = std::ranges::find_if(findings_, [&](const Finding& finding) {
    return finding.path == path && std::holds_alternative<GaveUp>(finding.verdict);
  });
  if (given_up == findings_.end()) return;
  const int patience = std::min(given_up->patience * kPatienceGrowth, kMostPatience);
  findings_.erase(given_up);
  lock.unlock();
  Stop();
  Investigate(game, patience);
}

void Advisor::Forget() {
  Stop();
  const std::scoped_lock lock(mutex_);
  findings_.clear();
}

Outlook Advisor::Recall(const Moves& path) {
  const std::scoped_lock lock(mutex_);
  const Moves* shortest = nullptr;
  Outlook otherwise = Thinking{};
  for (const Finding& finding : findings_) {
    if (const auto* solved = std::get_if<Solved>(&finding.verdict)) {
      const Moves& moves = solved->moves;
      if (moves.size() > path.size() && BeginsWith(moves, path) &&
          (shortest == nullptr || moves.size() < shortest->size())) {
        shortest = &moves;
      }
    } else if (const auto* impossible = std::get_if<Impossible>(&finding.verdict)) {
      // A later proof that covers the same position is about an earlier one, and says more.
      if (BeginsWith(path, finding.path)) otherwise = Lost{finding.path.size(), impossible->why};
    } else if (finding.path == path) {
      otherwise = std::get<GaveUp>(finding.verdict);
    }
  }
  if (shortest == nullptr) return otherwise;
  return Winnable{shortest->size() - path.size(), (*shortest)[path.size()]};
}

void Advisor::Investigate(const Game& game, int patience) {
  const Moves& path = current_path_.emplace(PathOf(game));
  const Puzzle rest = {game.position(), game.puzzle().end};
  absl::StatusOr<std::jthread> thread = StartThread([=, this](std::stop_token stop) {
    Verdict verdict = solver_(rest, patience, stop);
    if (stop.stop_requested() && std::holds_alternative<GaveUp>(verdict)) return;
    if (auto* solved = std::get_if<Solved>(&verdict)) {
      solved->moves.insert(solved->moves.begin(), path.begin(), path.end());
    }
    Record({path, std::move(verdict), patience});
  });
  if (thread.ok()) {
    thread_ = *std::move(thread);
  } else {
    Record({path, GaveUp{thread.status()}, patience});
  }
}

void Advisor::Record(Finding finding) {
  const std::scoped_lock lock(mutex_);
  findings_.push_back(std::move(finding));
  if (findings_.size() > kMostFindings) findings_.pop_front();
}

void Advisor::Stop() {
  thread_ = {};
  current_path_.reset();
}

}  // namespace ice
