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
#include "common/plan/draft/zeroed_array.h"
#include "common/plan/draft/zones.h"
#include "common/plan/route/event_grid.h"
#include "common/plan/route/flaw_costs.h"
#include "common/plan/route/path_finder.h"
#include "common/plan/route/remoteness.h"
#include "common/plan/route/route_settings.h"
#include "common/plan/route/terrain.h"

namespace ice {

absl::Status RouterOutOfMemory();

// One MomentDraft, with all that its routers have in common. Each visits a zone, edits it without
// a lock, and gives it back.
//
// The first visit lays down a plan for the rim. The next ones take only clean paths, which are all
// that most mazes need. If flaws are left, the Remoteness of all cells is estimated, and the visits
// after that may take any path.
//
// Costs about 60 bytes per cell, and 64 more for each that a slide has involved. Thread-safe.
class SharedMomentDraft {
 public:
  enum class Purpose : uint8_t {
    kPlanRim,
    kCure,  // By clean paths, for as long as they are easy to find.
    kMend,
  };

  // One router's stay in one zone.
  struct Visit {
    Zones::Zone zone;
    Purpose purpose = Purpose::kMend;
    int64_t tries = 0;  // How long it mends.
  };

  // Slides stay within `hull`, and leave alone the bits of `still`, which are in both the start and
  // the end. The puzzle, the hull and the budget must outlive the draft. ResourceExhausted when the
  // board is too big for the budget.
  static absl::StatusOr<std::shared_ptr<SharedMomentDraft>> Create(const Puzzle& puzzle,
                                                                   const Board& hull, Board still,
                                                                   const RouteSettings& settings,
                                                                   DraftLayout layout,
                                                                   MemoryBudget& memory);

  bool is_split() const { return split_; }
  const RouteSettings& settings() const { return settings_; }

  // A router may use only the cells of its zone, or all once EndVisit() has returned true.
  const Terrain& terrain() const { return terrain_; }
  EventGrid& events() { return events_; }
  FlawCosts::Cells& cell_costs() { return cell_costs_; }
  PathFinder::Marks& search_marks() { return search_marks_; }
  uint8_t& tries_at(Spot spot) { return tries_at_[spot]; }

  void AddRouter();

  // A router that leaves may take a zone with it, so the others must start over too.
  void Abandon() { abandoned_ = true; }
  bool abandoned() const { return abandoned_; }

  // Does a little of what needs the whole board, if anything is due:
  // reading the boards, or estimating remoteness. Returns the work in cells.
  int64_t DoChore();

  // Nothing while there are chores, or when the other routers have all the flaws.
  std::optional<Visit> BeginVisit(QuickRandom& random);

  // Returns whether the draft is now a solution.
  bool EndVisit(const Visit& visit);

  // As of the end of the last visit.
  int64_t flawed_cells() const { return flawed_cells_; }

 private:
  enum class Phase : uint8_t { kReading, kPlanningRim, kCuring, kEstimating, kCosting, kMending };

  SharedMomentDraft(const Puzzle& puzzle, const Board& hull, Board still,
                    const RouteSettings& settings, bool split, MemoryClaim claim);

  int64_t ReadRow();
  int64_t Estimate();
  int64_t CostRow();

  const RouteSettings settings_;
  const bool split_;
  const MemoryClaim claim_;
  Terrain terrain_;
  EventGrid events_;
  FlawCosts::Cells cell_costs_;
  PathFinder::Marks search_marks_;
  ZeroedArray<uint8_t> tries_at_;
  std::atomic<bool> abandoned_ = false;
  std::atomic<int64_t> flawed_cells_;

  std::mutex mutex_;
  Zones zones_;
  Phase phase_ = Phase::kReading;
  int row_ = 0;
  int routers_ = 0;
  int64_t flaws_left_to_cure_ = 0;  // Those that have not had their visit.
  std::optional<Remoteness> from_start_;
  std::optional<Remoteness> from_end_;
};

}  // namespace ice
