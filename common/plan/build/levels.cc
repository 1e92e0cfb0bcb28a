#include "common/plan/build/levels.h"

#include <span>
#include <utility>

#include "common/plan/build/cell_sets.h"

namespace ice::build {
namespace {

// Enough that not all of a sample are shut in, and few enough that none lies on the outskirts.
constexpr int kSampleSize = 6;

// The level on which the shortages that slides from the sample miss are counted.
constexpr int kLevelOfAllShortages = 3;

// Follows slides from the cells of one level after another. Each cell is crossed once each way.
class Flood {
 public:
  explicit Flood(const Board& bits)
      : bits_(bits), levels_(bits.area(), Levels::kHopeless), crossed_(bits.area()) {}

  void Reach(Cell cell) {
    uint16_t& level = levels_[IndexOf(cell, bits_)];
    if (level != Levels::kHopeless) return;
    level = level_;
    newest_.push_back(cell);
  }

  // Returns all cells of this level, in the order in which slides reach them.
  std::span<const Cell> Complete() {
    for (size_t i = 0; i < newest_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      for (const Direction direction : kDirections) Cross(newest_[i], direction);
    }
    return newest_;
  }

  // Completes this level, and begins the next. False when that is empty.
  bool Rise() {
    Complete();
    ++level_;
    const std::vector<Cell> props = std::exchange(newest_, {});
    for (const Cell stop : std::exchange(propped_, {})) Reach(stop);
    for (const Cell prop : props) {
      if (!inside_.Contains(prop)) continue;
      for (const Direction direction : kDirections) {
        const Cell stop = Step(prop, Opposite(direction));
        if ((crossed_[IndexOf(stop, bits_)] & MaskOf(direction)) != 0) Reach(stop);
      }
    }
    return !newest_.empty() && level_ + 1 < Levels::kHopeless;
  }

  std::vector<uint16_t> levels() && { return std::move(levels_); }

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
      } else if (levels_[IndexOf(blocker, bits_)] <= level_ && inside_.Contains(blocker)) {
        propped_.push_back(cell);
      }
      if (bits_.Has(cell)) return;
    }
  }

  const Board& bits_;
  const Rectangle inside_ = Inset(BoundsOf(bits_), 1);  // A prop could never leave the rim.
  int level_ = 0;
  std::vector<uint16_t> levels_;
  std::vector<uint8_t> crossed_;  // A bit for each direction.
  std::vector<Cell> newest_;      // The cells of this level.
  std::vector<Cell> propped_;     // Cells of the next, unless this level reaches them yet.
};

void ReachSample(std::span<const Cell> cells, Flood& flood, Random& random) {
  for (int i = 0; i < kSampleSize && !cells.empty(); ++i) flood.Reach(AnyOf(cells, random));
}

}  // namespace

Levels::Levels(const Blueprint& blueprint, const Board& shortages, Random& random)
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
  for (int level = 0; level < kLevelOfAllShortages; ++level) flood.Rise();
  shortages.ForEachBit(reach);
  while (flood.Rise()) {
  }
  levels_ = std::move(flood).levels();
}

}  // namespace ice::build
