#include "common/solver/engines/search_engine.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/solver/engines/search_witness.h"

namespace ice {
namespace {

// Beside other engines the search leaves them a quarter of the memory to grow in.
size_t MemoryForSearch(const EngineContext& context) {
  const size_t available = context.limits.memory->Available();
  return context.alone ? available : available - available / 4;
}

}  // namespace

SearchEngine::SearchEngine(const EngineContext& context, SearchFactory create)
    : context_(context),
      create_(std::move(create)),
      memory_(MemoryForSearch(context), context.limits.memory),
      limits_(context.limits) {
  limits_.memory = &memory_;
}

SearchEngine::~SearchEngine() {
  if (search_) search_->SaveIfInterrupted();
}

Engine::Turn SearchEngine::Advance(Effort effort, int threads) {
  const auto seen = std::exchange(pruning_, context_.blackboard.pruning());
  if (!search_ || (pruning_ != seen && search_->WorthRestartingWith(pruning_.get()))) {
    if (const absl::Status status = Restart(); !status.ok()) return {0, GaveUp{status}};
  }
  search_->SetThreads(threads);
  const Effort before = search_->stats().effort;
  absl::StatusOr<SearchResult> result = search_->Advance(effort);
  const Effort spent = search_->stats().effort - before;
  const int64_t least = search_->stats().least_moves;
  if (!result.ok()) return {.spent = spent, .verdict = result.status(), .least_moves = least};
  if (auto* found = std::get_if<FoundMoves>(&*result)) {
    return {spent, Solved{std::move(found->moves)}};
  }
  const auto* dry = std::get_if<RanDry>(&*result);
  if (dry == nullptr) return {.spent = spent, .least_moves = least};
  SearchRanDry witness = WitnessOf(*search_, *dry);
  if (context_.options.list_positions) {
    witness.positions = ListPositions(*search_, dry->side, context_.puzzle(), limits_);
  }
  return {spent, Impossible{{std::move(witness)}}};
}

std::string SearchEngine::Describe() const {
  return search_ ? absl::StrCat(search_->stats().positions(), " positions") : "declined";
}

absl::Status SearchEngine::Restart() {
  search_.reset();
  const SearchGoal goal =
      context_.options.shortest ? SearchGoal::kFewestMoves : SearchGoal::kAnyMoves;
  const SearchSpec spec = {goal, context_.puzzle(), pruning_};
  ICE_ASSIGN_OR_RETURN(search_, create_ ? create_(spec, limits_)
                                        : Search::Create(spec, limits_, context_.options.storage));
  return absl::OkStatus();
}

}  // namespace ice
