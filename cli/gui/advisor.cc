#include "cli/gui/advisor.h"

#include <algorithm>
#include <utility>

#include "common/base/threads.h"

namespace ice {
namespace {

// These trade memory and the time of each look-up against solving an old position again.
constexpr size_t kMostFindings = 256;
constexpr size_t kMostRememberedMoves = size_t{1} << 22;

// Each try is this many times as long as the last, so the earlier ones add a third at most.
constexpr int kPatienceGrowth = 4;
constexpr int kMostPatience = 1 << 20;

bool BeginsWith(const Moves& whole, const Moves& prefix) {
  return std::ranges::mismatch(whole, prefix).in2 == prefix.end();
}

}  // namespace

size_t Advisor::Finding::CountMoves() const {
  const auto* solved = std::get_if<Solved>(&verdict);
  return path.size() + (solved != nullptr ? solved->moves.size() : 0);
}

Advisor::Advisor(Solver solver) : solver_(std::move(solver)) {}

Outlook Advisor::Consult(const Situation& situation) {
  const Moves path = MovesOf(situation.history());
  if (path != current_path_) Stop();
  if (situation.position() == situation.puzzle().end) return Winnable{};
  Outlook outlook = Recall(path);
  if (std::holds_alternative<Thinking>(outlook) && !current_path_) Investigate(situation, 1);
  return outlook;
}

void Advisor::ThinkLonger(const Situation& situation) {
  const Moves path = MovesOf(situation.history());
  std::unique_lock lock(mutex_);
  const auto given_up = std::ranges::find_if(findings_, [&](const Finding& finding) {
    return finding.path == path && std::holds_alternative<GaveUp>(finding.verdict);
  });
  if (given_up == findings_.end()) return;
  const int patience = std::min(given_up->patience * kPatienceGrowth, kMostPatience);
  findings_.erase(given_up);
  lock.unlock();
  Stop();
  Investigate(situation, patience);
}

Moves Advisor::MovesLeft(const Situation& situation) {
  const Moves path = MovesOf(situation.history());
  const std::scoped_lock lock(mutex_);
  const Moves* const solution = ShortestSolutionAfter(path);
  if (solution == nullptr) return {};
  return {solution->begin() + std::ssize(path), solution->end()};
}

void Advisor::Learn(Moves solution) {
  Stop();
  Record({.path = {}, .verdict = Solved{std::move(solution)}});
}

void Advisor::Forget() {
  Stop();
  const std::scoped_lock lock(mutex_);
  findings_.clear();
}

const Moves* Advisor::ShortestSolutionAfter(const Moves& path) const {
  const Moves* shortest = nullptr;
  for (const Finding& finding : findings_) {
    const auto* solved = std::get_if<Solved>(&finding.verdict);
    if (solved != nullptr && solved->moves.size() > path.size() &&
        BeginsWith(solved->moves, path) &&
        (shortest == nullptr || solved->moves.size() < shortest->size())) {
      shortest = &solved->moves;
    }
  }
  return shortest;
}

Outlook Advisor::Recall(const Moves& path) {
  const std::scoped_lock lock(mutex_);
  if (const Moves* const solution = ShortestSolutionAfter(path)) {
    return Winnable{solution->size() - path.size(), (*solution)[path.size()]};
  }
  Outlook outlook = Thinking{};
  for (const Finding& finding : findings_) {
    if (const auto* impossible = std::get_if<Impossible>(&finding.verdict)) {
      // A later proof that covers the same position is about an earlier one, and says more.
      if (BeginsWith(path, finding.path)) outlook = Lost{finding.path.size(), impossible->why};
    } else if (const auto* gave_up = std::get_if<GaveUp>(&finding.verdict)) {
      if (finding.path == path) outlook = *gave_up;
    }
  }
  return outlook;
}

void Advisor::Investigate(const Situation& situation, int patience) {
  const Moves& path = current_path_.emplace(MovesOf(situation.history()));
  const Puzzle rest = {situation.position(), situation.puzzle().end};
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
  size_t moves = 0;
  for (const Finding& kept : findings_) moves += kept.CountMoves();
  while (findings_.size() > (moves > kMostRememberedMoves ? 1 : kMostFindings)) {
    moves -= findings_.front().CountMoves();
    findings_.pop_front();
  }
}

void Advisor::Stop() {
  thread_ = {};
  current_path_.reset();
}

}  // namespace ice
