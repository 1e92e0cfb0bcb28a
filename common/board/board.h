#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "common/board/geometry.h"

namespace ice {

// A bitmap: a position of the puzzle, or any other set of cells.
//
// Costs one bit per cell, with each row padded to whole 64-bit words: 32 MiB for the largest
// square.
class Board {
 public:
  static constexpr int kWordBits = 64;
  static constexpr int64_t kMaxSide = int64_t{1} << 20;
  static constexpr int64_t kMaxCells = int64_t{1} << 28;  // 16384 x 16384.

  // InvalidArgument unless both sides are positive and within the limits. Call it before building a
  // board from outside input.
  static absl::Status CheckSize(int64_t width, int64_t height);

  Board() = default;
  Board(int width, int height);  // Every cell is empty.

  int width() const { return width_; }
  int height() const { return height_; }
  int64_t area() const { return int64_t{width_} * height_; }
  size_t bytes() const { return words_.size() * sizeof(uint64_t); }
  bool Contains(Cell cell) const { return Rectangle{0, 0, width_, height_}.Contains(cell); }

  // `cell` must be on the board.
  bool Has(Cell cell) const { return (words_[WordOf(cell)] & MaskOf(cell)) != 0; }
  void Set(Cell cell) { words_[WordOf(cell)] |= MaskOf(cell); }
  void Clear(Cell cell) { words_[WordOf(cell)] &= ~MaskOf(cell); }
  void Flip(Cell cell) { words_[WordOf(cell)] ^= MaskOf(cell); }

  // Cell x is bit x % 64 of word x / 64. Writers keep the bits past the width zero.
  std::span<const uint64_t> Row(int y) const { return {&words_[WordOf({0, y})], row_words_}; }
  std::span<uint64_t> Row(int y) { return {&words_[WordOf({0, y})], row_words_}; }

  int64_t CountBits() const;

  // Calls `visit(Cell)` for each bit, in reading order.
  template <typename Visitor>
  void ForEachBit(Visitor visit) const {
    for (int y = 0; y < height_; ++y) {
      int first_x = 0;
      for (uint64_t word : Row(y)) {
        for (; word != 0; word &= word - 1) visit(Cell{first_x + std::countr_zero(word), y});
        first_x += kWordBits;
      }
    }
  }

  // In reading order.
  std::vector<Cell> Bits() const;

  // Mirrored in the main diagonal, so that columns can be read as rows.
  Board Transposed() const;

  // Set operations on boards of one size.
  friend Board operator&(Board a, const Board& b);
  friend Board operator|(Board a, const Board& b);
  friend Board operator^(Board a, const Board& b);
  friend Board operator-(Board a, const Board& b);

  // The order means nothing, and serves to make boards keys.
  friend auto operator<=>(const Board&, const Board&) = default;

 private:
  size_t WordOf(Cell cell) const {
    return cell.y * row_words_ + static_cast<size_t>(cell.x) / kWordBits;
  }
  static uint64_t MaskOf(Cell cell) { return uint64_t{1} << (cell.x & (kWordBits - 1)); }

  int width_ = 0;
  int height_ = 0;
  size_t row_words_ = 0;
  std::vector<uint64_t> words_;
};

// Two boards of one size. Their bit counts may differ.
struct Puzzle {
  Board start;
  Board end;

  friend auto operator<=>(const Puzzle&, const Puzzle&) = default;
};

}  // namespace ice
