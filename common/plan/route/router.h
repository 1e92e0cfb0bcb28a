#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/board/move.h"
#include "common/plan/route/flaw_costs.h"
#include "common/plan/route/moment_draft.h"
#include "common/plan/route/path_finder.h"
#include "common/plan/route/route_settings.h"
#include "common/plan/route/shared_moment_draft.h"

namespace ice {

// Finds moves by editing a whole plan, one path of slides at a time, until it has no flaw.
//
// A try picks a flaw, perhaps rips up a slide beside it, and carries it along the best path that
// PathFinder sees. If that has made new flaws, it tries to cure them at once. The Metropolis rule
// then keeps or undoes it all. Plans may be of any depth. It proves nothing.
//
// A router works on one zone of a SharedMomentDraft at a time, and others may work on the rest.
// It is itself not thread-safe.
class Router {
 public:
  // The limits must outlive the router.
  Router(std::shared_ptr<SharedMomentDraft> shared, uint64_t seed, const Limits& limits);
  ~Router() { shared_->Abandon(); }

  // Works for about `effort`, and returns the moves once the draft has them. Returns early if the
  // other routers leave it no zone. It does not pause within a path's search, unless the limits
  // stop it.
  absl::StatusOr<std::optional<Moves>> Advance(Effort effort);

  SharedMomentDraft& shared() const { return *shared_; }
  bool has_zone() const { return visit_.has_value(); }
  Effort effort() const;
  int64_t tries() const { return tries_; }
  int64_t flaws() const;

 private:
  bool BeginVisit();
  bool EndVisit();  // Returns whether the draft is now a solution.
  bool ClaimGrowth();

  bool Work();  // Takes one step, and returns whether the visit goes on.
  void LayRimPlan();
  void TryCuring();
  void TryMending();
  Spot PickFlawedSpot();
  bool ClearIfStuck(Spot flawed);  // Returns whether it did.
  void RespaceIfDue();
  void RetimeAround(Spot flawed);
  void TryShifting(PauseAt flaw);
  PauseAt RipUpASlideAt(PauseAt flaw);

  // How many nodes a search for a clean path may settle, and by how much to multiply any search's
  // nodes for this try at a cell.
  int64_t CleanNodes(float per_cell) const;
  int NodeFactorFor(Spot spot);

  const std::shared_ptr<SharedMomentDraft> shared_;
  const RouteSettings& settings_;
  const SpotLayout layout_;
  const Limits& limits_;
  MemoryClaim claim_;
  QuickRandom random_;
  FlawCosts costs_;
  MomentDraft draft_;
  PathFinder paths_;

  std::optional<SharedMomentDraft::Visit> visit_;
  int64_t visit_end_ = 0;  // In tries.
  int failed_cures_ = 0;   // In a row, since the visit began.

  int64_t tries_ = 0;
  int64_t next_fading_ = 0;
  Effort next_respacing_ = 0;
  int64_t other_work_ = 0;  // In units of the time that it takes to scan a cell.
};

}  // namespace ice
