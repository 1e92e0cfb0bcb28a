#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/base/random.h"
#include "common/board/board.h"
#include "common/plan/anneal/anneal_settings.h"
#include "common/plan/anneal/far_field.h"
#include "common/plan/anneal/near_field.h"
#include "common/plan/anneal/record_grid.h"
#include "common/plan/draft/rim_quota.h"
#include "common/plan/draft/zones.h"

namespace ice {

absl::Status AnnealerOutOfMemory();

// One draft, with all that its annealers have in common. Each visits a zone, edits it without a
// lock while it is in the cache, and gives it back.
//
// A whole draft costs 6 bytes per cell and 64 for each that is used, and a split one 70 per cell.
// Thread-safe.
class SharedTickDraft {
 public:
  // One annealer's stay in one zone.
  struct Visit {
    Zones::Zone zone;
    FarField far_field;       // As it was when the visit began.
    int64_t proposals = 0;    // How long it lasts.
    int64_t first_round = 0;  // The round of Blame with which it begins.
    int64_t rounds = 0;       // Counted by the annealer.
  };

  // Slides stay within `hull`, which holds the start and the end. The puzzle, the hull and the
  // budget must outlive the draft. ResourceExhausted when the board is too big for the budget.
  static absl::StatusOr<std::shared_ptr<SharedTickDraft>> Create(const Puzzle& puzzle,
                                                                 const Board& hull,
                                                                 const AnnealSettings& settings,
                                                                 DraftLayout layout,
                                                                 MemoryBudget& memory);

  bool is_split() const { return split_; }
  int64_t bits() const { return bits_; }
  const Board& hull() const { return hull_; }
  const AnnealSettings& settings() const { return settings_; }
  MemoryBudget& memory() const { return memory_; }

  // An annealer may use only the cells of its zone, or all once EndVisit() has returned true.
  RecordGrid& records() { return records_; }
  NearField& near_field() { return near_field_; }

  RimQuota& rim_quota() { return rim_quota_; }

  void AddAnnealer();

  // An annealer that leaves may take a zone with it, so the others must start over too.
  void Abandon() { abandoned_ = true; }
  bool abandoned() const { return abandoned_; }

  // Does what needs the whole board, if anything is due: reads a row, or respaces the slides.
  // Returns the work in cells.
  int64_t DoChore();

  // Nothing when the other annealers have all the flaws.
  std::optional<Visit> BeginVisit(QuickRandom& random);

  // `far_field` is the visit's, with the annealer's changes. Returns whether the draft is now a
  // solution.
  bool EndVisit(const Visit& visit, const FarField& far_field);

  // As of the end of the last visit.
  int64_t flawed_cells() const { return flawed_cells_; }

  // The proposals of all visits that have ended.
  int64_t proposals() const { return proposals_; }

 private:
  SharedTickDraft(const Puzzle& puzzle, const Board& hull, const AnnealSettings& settings,
                  bool split, MemoryBudget& memory, MemoryClaim claim);

  int64_t ReadRow();
  int64_t Respace();

  const Puzzle& puzzle_;
  const Board& hull_;
  const AnnealSettings settings_;
  const bool split_;
  const int64_t bits_;
  MemoryBudget& memory_;
  const MemoryClaim claim_;
  RecordGrid records_;
  NearField near_field_;
  RimQuota rim_quota_;
  std::atomic<bool> abandoned_ = false;
  std::atomic<int64_t> flawed_cells_;
  std::atomic<int64_t> proposals_ = 0;

  std::mutex mutex_;
  FarField far_field_;
  Zones zones_;
  int prepared_rows_ = 0;
  int annealers_ = 0;
  int64_t proposals_to_respacing_;
  double rounds_ = 0;  // The rounds of Blame that a flaw has had on average.
};

}  // namespace ice
