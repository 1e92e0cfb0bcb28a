#include "common/plan/build/tiers.h"

#include <span>
#include <utility>

#include "common/plan/build/cell_sets.h"

namespace ice::build {
namespace {

// Enough that not all of a sample are shut in, and few enough that none lies on the outskirts.
constexpr int kSampleSize = 6;

// The tier on which the shortages that slides from the sample miss are counted.
constexpr int kTierOfAllShortages = 3;

// Follows slides from the cells of one tier after another. Each cell is crossed once each way.
class Flood {
 public:
  explicit Flood(const Board& bits)
      : bits_(bits), tiers_(bits.area(), Tiers::kHopeless), crossed_(bits.area()) {}

  void Reach(Cell cell) {
    uint16_t& tier = tiers_[IndexOf(cell, bits_)];
    if (tier != Tiers::kHopeless) return;
    tier = tier_;
    newest_.push_back(cell);
  }

  // Returns all cells of this tier, in the order in which slides reach them.
  std::span<const Cell> Complete() {
    for (size_t i = 0; i < newest_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      for (const Direction direction : kDirections) Cross(newest_[i], direction);
    }
    return newest_;
  }

  // Completes this tier, and begins the next. False when that is empty.
  bool Rise() {
    Complete();
    ++tier_;
    const std::vector<Cell> props = std::exchange(newest_, {});
    for (const Cell stop : std::exchange(propped_, {})) Reach(stop);
    for (const Cell prop : props) {
      if (!inside_.Contains(prop)) continue;
      for (const Direction direction : kDirections) {
        const Cell stop = Step(prop, Opposite(direction));
        if ((crossed_[IndexOf(stop, bits_)] & MaskOf(direction)) != 0) Reach(stop);
      }
    }
    return !newest_.empty() && tier_ + 1 < Tiers::kHopeless;
  }

  std::vector<uint16_t> tiers() && { return std::move(tiers_); }

 private:
  static uint8_t MaskOf(Direction direction) { return 1 << static_cast<int>(direction); }

  void Cross(Cell from, Direction direction) {
    for (Cell cell = Step(from, direction); bits_.Contains(Step(cell, direction));
         cell = Step(cell, direction)) {
      uint8_t& crossed = crossed_[IndexOf(cell, bits_)];
      if ((crossed & MaskOf(direction)) != 0) return;
      crossed |= MaskOf(direction);
      const Cell blocker = Step(cell, direction);
      if (bits_.Has(blocker)) {
        Reach(cell);
      } else if (tiers_[IndexOf(blocker, bits_)] <= tier_ && inside_.Contains(blocker)) {
        propped_.push_back(cell);
      }
      if (bits_.Has(cell)) return;
    }
  }

  const Board& bits_;
  const Rectangle inside_ = Inset(BoundsOf(bits_), 1);  // A prop could never leave the rim.
  int tier_ = 0;
  std::vector<uint16_t> tiers_;
  std::vector<uint8_t> crossed_;  // A bit for each direction.
  std::vector<Cell> newest_;      // The cells of this tier.
  std::vector<Cell> propped_;     // Cells of the next, unless this tier reaches them yet.
};

void ReachSample(std::span<const Cell> cells, Flood& flood, Random& random) {
  for (int i = 0; i < kSampleSize && !cells.empty(); ++i) flood.Reach(AnyOf(cells, random));
}

}  // namespace

Tiers::Tiers(const Blueprint& blueprint, const Board& shortages, Random& random)
    : width_(shortages.width()) {
  Flood flood(blueprint.bits);
  {
    // Where slides have long since left the first cells behind, they go whatever their start.
    Flood trial(blueprint.bits);
    ReachSample(shortages.Bits(), trial, random);
    const std::span<const Cell> reached = trial.Complete();
    ReachSample(reached.subspan(reached.size() / 2), flood, random);
  }
  const auto reach = [&flood](Cell cell) { flood.Reach(cell); };
  blueprint.loose.ForEachBit(reach);
  for (int tier = 0; tier < kTierOfAllShortages; ++tier) flood.Rise();
  shortages.ForEachBit(reach);
  while (flood.Rise()) {
  }
  tiers_ = std::move(flood).tiers();
}

}  // namespace ice::build
