// Bit n of the key is the n-th changeable cell in reading order.

#include <bit>

#include "common/search/space/scanning_stepper.h"
#include "common/search/space/space.h"

namespace ice {
namespace {

class BitmapSpace final : public PositionSpace {
 public:
  explicit BitmapSpace(const Field& field)
      : field_(field), filter_(field), cells_(field.changeable.Bits()), ranks_(field.area()) {
    for (size_t rank = 0; rank < cells_.size(); ++rank) ranks_[field.NumberOf(cells_[rank])] = rank;
  }

  const Field& field() const { return field_; }
  const SlideFilter& filter() const { return filter_; }
  KeyShape shape() const override { return BitmapShape(field_); }

  Key Encode(std::span<const Cell> bits) const override {
    Key key(shape().words);
    for (const Cell cell : bits) Flip(cell, key.data());
    return key;
  }

  bool Holds(KeyList keys) const override {
    const size_t words = shape().words;
    const size_t last_word_cells = cells_.size() - (words - 1) * 64;
    for (; !keys.empty(); keys = keys.subspan(words)) {
      int64_t bits = 0;
      for (const uint64_t word : keys.first(words)) bits += CountOnes(word);
      if (bits != field_.bits || !FitsIn(keys[words - 1], last_word_cells)) return false;
    }
    return true;
  }

  void Compare(KeyView key, KeyView other, Difference& difference) const override {
    difference.extra.clear();
    difference.missing.clear();
    for (size_t i = 0; i < key.size(); ++i) {
      ForEachCell(i, key[i] & ~other[i], [&](Cell cell) { difference.extra.push_back(cell); });
      ForEachCell(i, other[i] & ~key[i], [&](Cell cell) { difference.missing.push_back(cell); });
    }
  }

  std::unique_ptr<Stepper> NewStepper() const override {
    return std::make_unique<ScanningStepper<BitmapSpace>>(*this);
  }

  void Decode(KeyView key, std::span<Cell> bits) const {
    auto next = bits.begin();
    for (size_t i = 0; i < key.size(); ++i) {
      ForEachCell(i, key[i], [&](Cell cell) { *next++ = cell; });
    }
  }

  void MoveBit(std::span<const Cell> bits, size_t index, Cell cell, uint64_t* key) const {
    Flip(bits[index], key);
    Flip(cell, key);
  }

 private:
  template <typename Visitor>
  void ForEachCell(size_t word_index, uint64_t word, Visitor visit) const {
    for (; word != 0; word &= word - 1) visit(cells_[word_index * 64 + std::countr_zero(word)]);
  }

  void Flip(Cell cell, uint64_t* key) const {
    const uint32_t rank = ranks_[field_.NumberOf(cell)];
    key[rank / 64] ^= uint64_t{1} << (rank % 64);
  }

  const Field& field_;
  const SlideFilter filter_;
  const std::vector<Cell> cells_;
  std::vector<uint32_t> ranks_;  // By cell number: its place in `cells_`.
};

}  // namespace

KeyShape BitmapShape(const Field& field) { return KeyShape::OfBits(field.cells); }

std::unique_ptr<PositionSpace> NewBitmapSpace(const Field& field) {
  return std::make_unique<BitmapSpace>(field);
}

}  // namespace ice
