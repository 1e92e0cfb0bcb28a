#include "cli/gui/advisor.h"

#include <algorithm>
#include <utility>

namespace ice {
namespace {

// Trades memory and the time of each look-up against solving an old position again.
constexpr size_t kMostFindings = 256;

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
  Moves path = PathOf(game);
  if (path != current_path_) Stop();
  if (game.position() == game.puzzle().end) return Winnable{};
  Outlook outlook = Recall(path);
  if (std::holds_alternative<Thinking>(outlook) && !current_path_) {
    Investigate({game.position(), game.puzzle().end}, std::move(path));
  }
  return outlook;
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

void Advisor::Investigate(Puzzle rest, Moves path) {
  current_path_ = path;
  thread_ =
      std::jthread([this, rest = std::move(rest), path = std::move(path)](std::stop_token stop) {
        Verdict verdict = solver_(rest, stop);
        if (stop.stop_requested() && std::holds_alternative<GaveUp>(verdict)) return;
        if (auto* solved = std::get_if<Solved>(&verdict)) {
          solved->moves.insert(solved->moves.begin(), path.begin(), path.end());
        }
        Record({path, std::move(verdict)});
      });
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
