#include "common/plan/sat/sat_planner.h"

#include <algorithm>
#include <cadical.hpp>
#include <utility>

#include "common/base/status_macros.h"
#include "common/base/too_big.h"
#include "common/plan/sat/layer_formula.h"

namespace ice {
namespace {

// How far past the shallowest open depth the attempts go before they start over, more patiently.
constexpr int kDepthRange = 6;

// Cells times layers. Past this, setting up and tearing down alone would stall the other engines.
constexpr int64_t kMaxVolume = 100'000;

// CaDiCaL has no memory cap, so its use is estimated from above.
constexpr size_t kBytesPerVolume = 1500;
constexpr size_t kBytesPerConflict = 400;

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

int Deeper(int layers) { return layers + layers / 2; }

// Propagation makes a conflict dearer in a bigger formula.
Effort EffortPerConflict(int64_t volume) { return 20 + volume / 80; }

}  // namespace

// One formula of one depth.
struct SatPlanner::Attempt : CaDiCaL::Terminator {
  Attempt(const SatPlanner& planner, MemoryClaim memory)
      : limits(planner.limits_),
        claim(std::move(memory)),
        formula(planner.puzzle_, planner.changeable_, Configured(solver, planner.seed_)) {
    solver.connect_terminator(this);
  }

  static CaDiCaL::Solver& Configured(CaDiCaL::Solver& solver, uint64_t seed) {
    solver.set("quiet", 1);
    solver.set("phase", 0);   // Most cells are empty, and most bits stand still.
    solver.set("lucky", 0);   // It would run again after every pause.
    solver.set("factor", 0);  // In CaDiCaL 3 it adds variables, whose numbers we may want later.
    solver.set("seed", static_cast<int>(seed % 1'000'000'000));
    return solver;
  }

  bool terminate() override { return !limits.Check().ok(); }

  const Limits& limits;
  MemoryClaim claim;
  CaDiCaL::Solver solver;
  LayerFormula formula;
  int64_t conflicts = 0;
};

SatPlanner::SatPlanner(const Puzzle& puzzle, Board changeable, uint64_t seed, Limits limits)
    : puzzle_(puzzle),
      changeable_(std::move(changeable)),
      seed_(seed),
      limits_(std::move(limits)) {}

SatPlanner::~SatPlanner() = default;

absl::Status SatPlanner::BeginAttempt() {
  const int64_t volume = puzzle_.start.area() * layers_;
  if (volume > kMaxVolume) return TooBigError("the puzzle is too big for SAT");
  MemoryClaim claim(*limits_.memory);
  if (!claim.Grow(volume * kBytesPerVolume + conflicts_per_attempt_ * kBytesPerConflict)) {
    return absl::ResourceExhaustedError("SAT does not fit within the memory limit");
  }
  attempt_ = std::make_unique<Attempt>(*this, std::move(claim));
  return absl::OkStatus();
}

void SatPlanner::Deepen(bool refuted) {
  attempt_.reset();
  layers_ = Deeper(layers_);
  if (refuted) {
    fewest_layers_ = layers_;
  } else if (layers_ > fewest_layers_ * kDepthRange ||
             puzzle_.start.area() * layers_ > kMaxVolume) {
    layers_ = fewest_layers_;
    conflicts_per_attempt_ *= 3;
  }
}

absl::StatusOr<std::optional<Moves>> SatPlanner::Advance(Effort effort) {
  for (const Effort until = effort_ + effort; effort_ < until;) {
    ICE_RETURN_IF_ERROR(limits_.Check());
    if (!attempt_) ICE_RETURN_IF_ERROR(BeginAttempt());
    LayerFormula& formula = attempt_->formula;
    if (formula.layers() < layers_) {
      formula.AddLayer();
      if (formula.layers() == layers_) formula.Finish();
      effort_ += 2 * puzzle_.start.area();
      continue;
    }

    // Each call propagates the whole formula anew, which a handful of conflicts would not repay.
    constexpr int64_t kFewestConflicts = 20;
    const Effort price = EffortPerConflict(puzzle_.start.area() * layers_);
    const int64_t conflicts =
        std::clamp((until - effort_) / price, kFewestConflicts, kFirstConflictsPerAttempt);
    attempt_->solver.limit("conflicts", static_cast<int>(conflicts));
    const int result = attempt_->solver.solve();
    effort_ += conflicts * price;
    attempt_->conflicts += conflicts;
    if (result == kSatisfiable) return formula.ReadMoves();
    if (result == kUnsatisfiable || attempt_->conflicts >= conflicts_per_attempt_) {
      Deepen(result == kUnsatisfiable);
    }
  }
  return std::nullopt;
}

}  // namespace ice
