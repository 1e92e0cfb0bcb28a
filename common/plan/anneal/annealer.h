#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/plan/anneal/anneal_settings.h"
#include "common/plan/anneal/blame.h"
#include "common/plan/anneal/charge_field.h"
#include "common/plan/anneal/proposer.h"
#include "common/plan/anneal/shared_tick_draft.h"
#include "common/plan/anneal/tick_draft.h"

namespace ice {

// Finds moves by editing a whole plan, one slide at a time, until it has no flaw (see TickDraft).
//
// Each edit is proposed at a flaw, and taken or refused by the Metropolis rule. A mistake is thus
// repaired where it is, however early in the plan, and work goes only where the plan is still
// wrong. It proves nothing, and finds no plan whose longest chain of dependent slides exceeds 62.
//
// An annealer works on one zone of a SharedTickDraft at a time, and others may work on the rest.
// It is itself not thread-safe.
class Annealer {
 public:
  Annealer(std::shared_ptr<SharedTickDraft> shared, uint64_t seed);
  ~Annealer() { shared_->Abandon(); }

  // Works for about `effort`, and returns the moves once the draft has them. Returns early if the
  // other annealers leave it no zone.
  absl::StatusOr<std::optional<Moves>> Advance(Effort effort);

  SharedTickDraft& shared() const { return *shared_; }
  bool has_zone() const { return visit_.has_value(); }
  Effort effort() const;
  int64_t proposals() const { return proposals_; }
  int64_t flawed_cells() const;

 private:
  bool BeginVisit();
  bool EndVisit();  // Returns whether the draft is now a solution.
  void RunRound();  // Updates the blame, and now and then the far field.
  bool ClaimGrowth();

  // Each returns whether the draft changed.
  bool Propose(Spot flawed);
  bool TryAdding(const Anchor& anchor);
  bool TryDropping(const TickSlide& slide);
  bool TryReplacing(const TickSlide& slide);

  // The energy of the draft with the slide less that without, charges aside. The slide may be in it
  // or not.
  float CostOf(const TickSlide& slide);
  float CostOf(TickPause pause, float flaw_cost) const;

  // Applies the Metropolis rule to an edit that costs this much and takes a unit of charge from one
  // cell to the other. If the edit is accepted, the charge is moved.
  bool Accept(float cost, Spot from, Spot to);

  const std::shared_ptr<SharedTickDraft> shared_;
  const AnnealSettings settings_;
  const float borrowing_per_tick_;
  MemoryClaim claim_;
  QuickRandom random_;
  TickDraft draft_;
  ChargeField field_;
  Blame blame_;
  Proposer proposer_;

  std::optional<SharedTickDraft::Visit> visit_;
  int64_t visit_end_ = 0;  // In proposals.

  int64_t proposals_ = 0;
  int64_t other_work_ = 0;  // In units of the time that it takes to scan a cell.
  int64_t next_round_ = 0;
  int64_t next_refresh_ = 0;
};

}  // namespace ice
