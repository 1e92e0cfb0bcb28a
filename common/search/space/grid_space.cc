// Bit n of the key is cell n of the field's box, walls included.

#include <array>
#include <bit>

#include "common/search/space/space.h"

namespace ice {
namespace {

using CellMasks = std::array<uint64_t, kMaxGridCells>;

constexpr uint64_t LowestBit(uint64_t mask) { return mask & -mask; }

// Rows or columns. A cell is "after" another when it is further east, or further south.
struct GridAxis {
  // Enough doublings to cross the longest line.
  static constexpr int kMaxDoublings = 6;

  GridAxis(const Field& field, bool horizontal) : stride(horizontal ? 1 : field.box.width) {
    const int length = horizontal ? field.box.width : field.box.height;
    const int lines = horizontal ? field.box.height : field.box.width;
    for (int line = 0; line < lines; ++line) {
      const int first = horizontal ? line * length : line;
      uint64_t passed = 0;
      for (int i = length - 1; i >= 0; --i) {
        after[first + i * stride] = passed;
        passed |= uint64_t{1} << (first + i * stride);
      }
      for (int i = 0; i < length; ++i) {
        const int cell = first + i * stride;
        before[cell] = passed & ((uint64_t{1} << cell) - 1);
      }
    }
    for (; 1 << doublings < length; ++doublings) {
      for (int line = 0; line < lines; ++line) {
        const int last = (horizontal ? line * length : line) + (length - 1) * stride;
        room[doublings] |= before[last - ((1 << doublings) - 1) * stride];
      }
    }
    if (doublings == 0) stride = 1;  // Nothing moves along this axis, and 64 is too far to shift.
  }

  // The cells just after, and just before, those of `mask`.
  uint64_t Next(uint64_t mask) const { return (mask & room[0]) << stride; }
  uint64_t Previous(uint64_t mask) const { return mask >> stride & room[0]; }

  // `mask` and every cell that is before one of it.
  uint64_t FillBack(uint64_t mask) const {
    for (int i = 0; i < doublings; ++i) mask |= mask >> (stride << i) & room[i];
    return mask;
  }

  int stride = 1;
  int doublings = 0;
  std::array<uint64_t, kMaxDoublings> room = {};  // The cells with 2^i or more after them.
  CellMasks before = {};
  CellMasks after = {};
};

class GridSpace final : public PositionSpace {
 public:
  // Each cell is the start of at most one slide in each direction.
  static constexpr size_t kMaxNeighbours = kDirections.size() * kMaxGridCells;

  explicit GridSpace(const Field& field)
      : field_(field), axes_{GridAxis(field, true), GridAxis(field, false)} {
    for (int y = 0, number = 0; y < field.box.height; ++y) {
      for (int x = 0; x < field.box.width; ++x, ++number) {
        const Cell cell = cells_[number] = {field.box.x + x, field.box.y + y};
        changeable_ |= uint64_t{field.changeable.Has(cell)} << number;
        walls_ |= uint64_t{field.walls.Has(cell)} << number;
      }
    }
    if (field.pruning != nullptr && field.pruning->slides) {
      for (const Slide slide : *field.pruning->slides) Allow(slide);
      return;
    }
    for (int number = 0; number < field.area(); ++number) {
      if (changeable_ >> number & 1) stops_[number] = sources_[number] = changeable_;
    }
  }

  KeyShape shape() const override { return KeyShape::OfBits(field_.area()); }

  Key Encode(std::span<const Cell> bits) const override {
    uint64_t key = walls_;
    for (const Cell cell : bits) key |= MaskOf(cell);
    return {key};
  }

  bool Holds(KeyList keys) const override {
    bool holds = true;
    for (const uint64_t key : keys) {
      holds &= (key & ~changeable_) == walls_ && CountOnes(key & changeable_) == field_.bits;
    }
    return holds;
  }

  void Compare(KeyView key, KeyView other, Difference& difference) const override {
    ListCells(key[0] & ~other[0], difference.extra);
    ListCells(other[0] & ~key[0], difference.missing);
  }

  std::unique_ptr<Stepper> NewStepper() const override;

  // Each gap between two bits of a line lets both slide across it.
  uint64_t* StepForward(uint64_t key, uint64_t* __restrict out) const {
    for (const GridAxis& axis : axes_) {
      const int stride = axis.stride;
      uint64_t gaps = axis.Next(key) & ~key & axis.FillBack(key);
      for (; gaps != 0; gaps &= gaps - 1) {
        const int first = std::countr_zero(gaps);
        const uint64_t far_bit = LowestBit(key & axis.after[first]);
        const uint64_t first_cell = LowestBit(gaps);
        *out = key ^ far_bit ^ first_cell;
        out += (sources_[first] & far_bit) != 0;
        const uint64_t last_cell = far_bit >> stride;
        *out = key ^ first_cell >> stride ^ last_cell;
        out += (stops_[first - stride] & last_cell) != 0;
      }
    }
    return out;
  }

  uint64_t* StepBackward(uint64_t key, uint64_t* __restrict out) const {
    const auto take_back = [&](int bit, uint64_t free_cells) {
      for (uint64_t sources = free_cells & sources_[bit]; sources != 0; sources &= sources - 1) {
        *out++ = key ^ uint64_t { 1 } << bit ^ LowestBit(sources);
      }
    };
    for (const GridAxis& axis : axes_) {
      for (uint64_t bits = key & axis.Next(key) & axis.Previous(~key); bits != 0;
           bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        take_back(bit, axis.after[bit] & (LowestBit(key & axis.after[bit]) - 1));
      }
      for (uint64_t bits = key & axis.Previous(key) & axis.Next(~key); bits != 0;
           bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        take_back(bit, axis.before[bit] & ~uint64_t{0} << std::bit_width(key & axis.before[bit]));
      }
    }
    return out;
  }

 private:
  uint64_t MaskOf(Cell cell) const { return uint64_t{1} << field_.NumberOf(cell); }

  void Allow(Slide slide) {
    if (!field_.IsChangeable(slide.from) || !field_.IsChangeable(slide.to)) return;
    stops_[field_.NumberOf(slide.from)] |= MaskOf(slide.to);
    sources_[field_.NumberOf(slide.to)] |= MaskOf(slide.from);
  }

  void ListCells(uint64_t mask, std::vector<Cell>& cells) const {
    cells.clear();
    for (; mask != 0; mask &= mask - 1) cells.push_back(cells_[std::countr_zero(mask)]);
  }

  const Field& field_;
  const std::array<GridAxis, 2> axes_;
  std::array<Cell, kMaxGridCells> cells_;
  uint64_t changeable_ = 0;
  uint64_t walls_ = 0;
  CellMasks stops_ = {};    // Where a slide from each cell may stop.
  CellMasks sources_ = {};  // Where a slide that stops on each cell may start.
};

class GridStepper final : public Stepper {
 public:
  explicit GridStepper(const GridSpace& space) : space_(space) {}

  void Step(Side side, KeyList keys, Sink sink) override {
    std::array<uint64_t, kSinkKeys + GridSpace::kMaxNeighbours> neighbours;
    uint64_t* out = neighbours.data();
    for (const uint64_t key : keys) {
      out = side == Side::kForward ? space_.StepForward(key, out) : space_.StepBackward(key, out);
      if (out < &neighbours[kSinkKeys]) continue;
      sink({neighbours.data(), out});
      out = neighbours.data();
    }
    if (out != neighbours.data()) sink({neighbours.data(), out});
  }

 private:
  static constexpr size_t kSinkKeys = 512;  // Small enough to stay in the first-level cache.

  const GridSpace& space_;
};

std::unique_ptr<Stepper> GridSpace::NewStepper() const {
  return std::make_unique<GridStepper>(*this);
}

}  // namespace

std::unique_ptr<PositionSpace> NewGridSpace(const Field& field) {
  return std::make_unique<GridSpace>(field);
}

}  // namespace ice
