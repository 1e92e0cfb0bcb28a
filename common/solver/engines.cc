#include "common/solver/engines.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/plan/sat_planner.h"
#include "common/prove/invariants.h"

namespace ice {
namespace {

// For the methods that can find moves, but prove nothing.
template <typename Planner>
Engine::Turn AdvancePlanner(Planner& planner, Effort effort) {
  const Effort before = planner.effort();
  absl::StatusOr<std::optional<Moves>> result = planner.Advance(effort);
  const Effort spent = planner.effort() - before;
  if (!result.ok()) return {spent, GaveUp{result.status()}};
  if (std::optional<Moves>& moves = *result) return {spent, Solved{*std::move(moves)}};
  return {spent};
}

class SatEngine : public Engine {
 public:
  SatEngine(const Blackboard& board, uint64_t seed, const Limits& limits)
      : planner_(board.puzzle(), CheapPruning(board.puzzle()).changeable, seed, limits) {}

  Turn Advance(Effort effort, int /*threads*/) override { return AdvancePlanner(planner_, effort); }
  std::string Describe() const override { return absl::StrCat(planner_.layers(), " layers"); }

 private:
  SatPlanner planner_;
};

}  // namespace

std::unique_ptr<Engine> MakeSatEngine(Blackboard& board, uint64_t seed, const Limits& limits) {
  return std::make_unique<SatEngine>(board, seed, limits);
}

}  // namespace ice
