#include "common/solver/stage.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/solver/finished_work.h"

namespace ice {

Stage::Stage(const EngineContext& parent, Puzzle puzzle, EngineSet engines)
    : puzzle_(std::move(puzzle)),
      options_{
          .engines = std::move(engines), .seed = parent.seed, .storage = parent.options.storage},
      limits_(parent.limits) {}

Engine::Turn Stage::Advance(Effort effort, int threads) {
  if (!parts_) {
    if (std::optional<Moves> moves = RecallMoves(options_, puzzle_)) {
      return {0, Solved{*std::move(moves)}};
    }
    portfolio_.emplace(parts_.emplace(puzzle_, options_, limits_, recorder_), options_, limits_,
                       recorder_);
  }
  const Effort before = recorder_.effort();
  const bool goes_on = portfolio_->Run(threads, before + effort);
  const Effort spent = recorder_.effort() - before;
  if (goes_on) return {spent};
  portfolio_.reset();
  Verdict verdict = parts_->Join();
  if (const auto* solved = std::get_if<Solved>(&verdict)) {
    RememberMoves(options_, puzzle_, solved->moves);
  }
  return {spent, std::move(verdict)};
}

std::string Stage::Describe() const {
  return absl::StrCat("a stage of ", puzzle_.start.width(), "x", puzzle_.start.height());
}

}  // namespace ice
