#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/board/move.h"
#include "common/plan/draft/sketch.h"
#include "common/plan/route/flaw_costs.h"
#include "common/plan/route/moment_draft.h"
#include "common/plan/route/path_finder.h"
#include "common/plan/route/remoteness.h"
#include "common/plan/route/route_settings.h"
#include "common/plan/route/terrain.h"

namespace ice {

// Finds moves by editing a whole plan, one path of slides at a time, until it has no flaw.
//
// A try picks a flaw, perhaps rips up a slide beside it, and carries it along the best path that
// PathFinder sees. If that has made new flaws, it tries to cure them at once. The Metropolis rule
// then keeps or undoes it all. Plans may be of any depth. It proves nothing.
//
// Costs about 60 bytes per cell, and 64 more for each that a slide has involved. Not thread-safe.
class Router {
 public:
  // Slides stay within `hull`, and leave the bits of `still` alone, which are in both the start and
  // the end. The puzzle, the hull and the limits must outlive the router. ResourceExhausted when
  // the board is too big for the memory.
  static absl::StatusOr<std::unique_ptr<Router>> Create(const Puzzle& puzzle, const Board& hull,
                                                        Board still, const RouteSettings& settings,
                                                        uint64_t seed, const Limits& limits);

  // Goes on from the sketch, in place of an empty draft. Call before Advance().
  void Adopt(std::shared_ptr<const Sketch> sketch);

  // Works for about `effort`, and returns the moves once it has them. It does not pause within a
  // path's search, unless the limits stop it.
  absl::StatusOr<std::optional<Moves>> Advance(Effort effort);

  Effort effort() const;
  int64_t tries() const { return tries_; }

  // Whether it has mended for as long as it took to begin. Until then its flaws say little.
  bool HasHadItsChance() const {
    return stage_ == Stage::kMending && effort() >= 2 * setup_effort_;
  }

  int64_t flaws() const { return stage_ < Stage::kCuring ? first_flaws_ : draft_.flaws(); }

 private:
  enum class Stage : uint8_t {
    kReading,    // The boards, row by row.
    kCopying,    // The sketch, if there is one.
    kCuring,     // Clean paths alone, which are all that most mazes need.
    kSurveying,  // How remote each cell is.
    kPricing,    // Row by row.
    kMending,
  };

  Router(const Puzzle& puzzle, const Board& hull, Board still, const RouteSettings& settings,
         uint64_t seed, const Limits& limits, MemoryClaim claim);

  void Step();
  void ReadRow();
  void CopySlide();
  void CureWhileEasy();
  void Survey();
  void PriceRow();
  bool ClaimGrowth();

  void Mend();
  void TryShifting(PauseAt flaw);
  PauseAt RipUpASlideAt(PauseAt flaw);
  int64_t CleanNodes() const;
  int NodeFactorFor(Spot spot);

  const RouteSettings settings_;
  const Limits& limits_;
  MemoryClaim claim_;
  const size_t base_bytes_;
  int64_t first_flaws_;
  QuickRandom random_;
  Terrain terrain_;
  FlawCosts costs_;
  MomentDraft draft_;
  PathFinder paths_;
  ZeroedArray<uint8_t> tries_at_;
  std::optional<Remoteness> from_start_;
  std::optional<Remoteness> from_end_;
  std::shared_ptr<const Sketch> sketch_;

  Stage stage_ = Stage::kReading;
  int row_ = 0;
  size_t slides_copied_ = 0;
  int failed_cures_ = 0;
  int64_t tries_ = 0;
  Effort setup_effort_ = 0;
  int64_t next_fading_ = 0;
  int64_t other_work_ = 0;  // In cells scanned, or their equal.
};

}  // namespace ice
