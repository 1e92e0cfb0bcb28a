#include "common/search/driver/explore.h"

#include <algorithm>
#include <memory>

#include "common/base/status_macros.h"
#include "common/search/driver/driven_search.h"

namespace ice {
namespace {

// Rounds grow with the effort spent. Threads wait less in long ones, and progress is reported only
// between them.
constexpr Effort kLeastTurnPerThread = 30'000;
constexpr Effort kMostTurnPerThread = 300'000;
constexpr Effort kEffortPerTurn = 8;

}  // namespace

absl::StatusOr<Exploration> ExploreByDepth(const Board& start, const Limits& limits,
                                           const ExploreObserver& on_progress,
                                           const SearchStorage& storage) {
  const SearchSpec spec = {.goal = SearchGoal::kCount, .puzzle = {start, Board()}};
  ICE_ASSIGN_OR_RETURN(const auto search, DrivenSearch::Create(spec, limits, storage));
  absl::StatusOr<SearchResult> result = StillSearching{};
  while (result.ok() && std::holds_alternative<StillSearching>(*result)) {
    result = search->Advance(std::clamp(search->stats().effort / kEffortPerTurn,
                                        kLeastTurnPerThread * limits.threads,
                                        kMostTurnPerThread * limits.threads));
    if (on_progress) on_progress(search->stats());
  }
  Exploration found = {search->stats().by_depth, start, result.status()};
  const Difference farthest = search->Farthest();
  for (const Cell cell : farthest.missing) found.farthest.Clear(cell);
  for (const Cell cell : farthest.extra) found.farthest.Set(cell);
  return found;
}

}  // namespace ice
