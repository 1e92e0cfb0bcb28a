#include "common/solver/engines/search_engine.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

// Beside other engines the search leaves them a quarter of the memory to grow in.
size_t MemoryForSearch(const EngineContext& context) {
  const size_t available = context.limits.memory->Available();
  return context.leads ? available : available - available / 4;
}

}  // namespace

SearchEngine::SearchEngine(const EngineContext& context, SearchFactory create)
    : context_(context),
      create_(std::move(create)),
      memory_(MemoryForSearch(context), context.limits.memory),
      limits_(context.limits) {
  limits_.memory = &memory_;
}

Engine::Turn SearchEngine::Advance(Effort effort, int threads) {
  if (auto pruning = context_.blackboard.pruning(); !search_ || pruning != pruning_) {
    if (const absl::Status status = Restart(std::move(pruning)); !status.ok()) {
      return {0, GaveUp{status}};
    }
  }
  search_->SetThreads(threads);
  const Effort before = search_->stats().effort;
  absl::StatusOr<SearchResult> result = search_->Advance(effort);
  const Effort spent = search_->stats().effort - before;
  if (!result.ok()) return {spent, GaveUp{result.status()}};
  if (auto* found = std::get_if<FoundMoves>(&*result)) {
    return {spent, Solved{std::move(found->moves)}};
  }
  if (const auto* dry = std::get_if<RanDry>(&*result)) return {spent, Impossible{Explain(*dry)}};
  return {spent};
}

std::string SearchEngine::Describe() const {
  return search_ ? absl::StrCat(search_->stats().positions(), " positions") : "declined";
}

absl::Status SearchEngine::Restart(std::shared_ptr<const Pruning> pruning) {
  search_.reset();
  pruning_ = std::move(pruning);
  const SearchGoal goal =
      context_.options.shortest ? SearchGoal::kFewestMoves : SearchGoal::kAnyMoves;
  ICE_ASSIGN_OR_RETURN(search_, create_({goal, context_.puzzle(), pruning_}, limits_));
  return absl::OkStatus();
}

Refutation SearchEngine::Explain(RanDry dry) const {
  SearchRanDry witness = {dry.side == Side::kForward ? Time::kForward : Time::kBackward,
                          dry.positions};
  if (pruning_ != nullptr) witness.chain = pruning_->chain;
  return {std::move(witness)};
}

}  // namespace ice
