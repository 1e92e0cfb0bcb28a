// Steps on a field of any size. The position's bits are drawn among the walls on two boards, one
// transposed, and each finds its blockers by scanning the words of its row and its column.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "common/search/space/space.h"

namespace ice {

// The slides that a field permits. Costs 32 bytes a cell when its pruning lists them.
class SlideFilter {
 public:
  explicit SlideFilter(const Field& field) : field_(field) {
    if (field.pruning == nullptr || !field.pruning->slides) return;
    lengths_.resize(field.area());
    for (const Slide slide : *field.pruning->slides) {
      if (!field.IsChangeable(slide.from)) continue;
      const int length = std::abs(slide.to.x - slide.from.x + slide.to.y - slide.from.y);
      lengths_[field.NumberOf(slide.from)][static_cast<int>(slide.direction())] |= MaskOf(length);
    }
  }

  // Both ends of the slide are on the board.
  bool Allows(Slide slide, Direction direction, int length) const {
    if (!field_.changeable.Has(slide.from) || !field_.changeable.Has(slide.to)) return false;
    return lengths_.empty() || (lengths_[field_.NumberOf(slide.from)][static_cast<int>(direction)] &
                                MaskOf(length)) != 0;
  }

 private:
  // Lengths that differ by 64 share a bit, which only lets more slides through.
  static uint64_t MaskOf(int length) { return uint64_t{1} << (length % 64); }

  const Field& field_;
  std::vector<std::array<uint64_t, kDirections.size()>> lengths_;
};

// The index of the nearest set bit above `index`, or `none`.
inline int NextBitAbove(std::span<const uint64_t> line, int index, int none) {
  size_t word = static_cast<size_t>(index) / 64;
  uint64_t bits = line[word] & ~uint64_t{1} << (index & 63);
  while (bits == 0) {
    if (++word == line.size()) return none;
    bits = line[word];
  }
  return static_cast<int>(word) * 64 + std::countr_zero(bits);
}

// The index of the nearest set bit below `index`, or -1.
inline int NextBitBelow(std::span<const uint64_t> line, int index) {
  size_t word = static_cast<size_t>(index) / 64;
  uint64_t bits = line[word] & ((uint64_t{1} << (index & 63)) - 1);
  while (bits == 0) {
    if (word-- == 0) return -1;
    bits = line[word];
  }
  return static_cast<int>(word) * 64 + 63 - std::countl_zero(bits);
}

// `Space` has field(), filter(), shape(), and:
//
//   Decode(key, bits)                      fills `bits`, in reading order
//   MoveBit(bits, index, cell, key)        changes `key`, which encodes `bits`, so that bits[index]
//                                          is on `cell`
template <typename Space>
class ScanningStepper final : public Stepper {
 public:
  explicit ScanningStepper(const Space& space)
      : space_(space),
        words_(space.shape().words),
        rows_(space.field().walls),
        columns_(rows_.height(), rows_.width()),
        bits_(space.field().bits),
        neighbours_(std::max(kSinkWords / words_, size_t{1}) * words_) {
    rows_.ForEachBit([&](Cell wall) { columns_.Set({wall.y, wall.x}); });
  }

  void Step(Side side, KeyList keys, Sink sink) override {
    for (; !keys.empty(); keys = keys.subspan(words_)) {
      space_.Decode(keys.first(words_), bits_);
      FlipBits();
      for (size_t index = 0; index < bits_.size(); ++index) {
        const auto emit = [&](Cell cell) { Emit(keys.first(words_), index, cell, sink); };
        StepAlong<Direction::kEast>(side, bits_[index], emit);
        StepAlong<Direction::kSouth>(side, bits_[index], emit);
      }
      FlipBits();
    }
    Drain(sink);
  }

 private:
  static constexpr size_t kSinkWords = 512;  // Small enough to stay in the first-level cache.

  void FlipBits() {
    for (const Cell cell : bits_) {
      rows_.Flip(cell);
      columns_.Flip({cell.y, cell.x});
    }
  }

  template <Direction kUp, typename Emitter>
  void StepAlong(Side side, Cell bit, const Emitter& emit) const {
    constexpr Direction kDown = Opposite(kUp);
    const Board& lines = IsHorizontal(kUp) ? rows_ : columns_;
    const Cell at = IsHorizontal(kUp) ? bit : Cell{bit.y, bit.x};
    const int above = NextBitAbove(lines.Row(at.y), at.x, lines.width());
    const int below = NextBitBelow(lines.Row(at.y), at.x);
    const int free_above = above - at.x - 1;
    const int free_below = at.x - below - 1;
    const bool blocked_above = above < lines.width();
    const bool blocked_below = below >= 0;
    if (side == Side::kForward) {
      if (blocked_above && free_above > 0) SlideAway<kUp>(bit, free_above, emit);
      if (blocked_below && free_below > 0) SlideAway<kDown>(bit, free_below, emit);
    } else {
      if (blocked_above && free_above == 0) TakeBack<kUp>(bit, free_below, emit);
      if (blocked_below && free_below == 0) TakeBack<kDown>(bit, free_above, emit);
    }
  }

  template <Direction kWay, typename Emitter>
  void SlideAway(Cell bit, int length, const Emitter& emit) const {
    const Cell stop = ice::Step(bit, kWay, length);
    if (space_.filter().Allows({bit, stop}, kWay, length)) emit(stop);
  }

  template <Direction kWay, typename Emitter>
  void TakeBack(Cell bit, int free_cells, const Emitter& emit) const {
    for (int length = 1; length <= free_cells; ++length) {
      const Cell source = ice::Step(bit, Opposite(kWay), length);
      if (space_.filter().Allows({source, bit}, kWay, length)) emit(source);
    }
  }

  void Emit(KeyView key, size_t index, Cell cell, Sink sink) {
    uint64_t* neighbour = &neighbours_[filled_];
    CopyKey(key, neighbour);
    space_.MoveBit(bits_, index, cell, neighbour);
    filled_ += words_;
    if (filled_ == neighbours_.size()) Drain(sink);
  }

  void Drain(Sink sink) {
    if (filled_ > 0) sink(std::span(neighbours_).first(filled_));
    filled_ = 0;
  }

  const Space& space_;
  const size_t words_;
  Board rows_;
  Board columns_;
  std::vector<Cell> bits_;
  std::vector<uint64_t> neighbours_;
  size_t filled_ = 0;
};

}  // namespace ice
