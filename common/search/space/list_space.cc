// The key is the numbers of the occupied cells, ascending, each in as few bits as the box needs. A
// number may straddle two words.

#include <algorithm>
#include <bit>

#include "common/search/space/scanning_stepper.h"
#include "common/search/space/space.h"

namespace ice {
namespace {

size_t BitsPerNumber(const Field& field) {
  return std::bit_width(static_cast<unsigned>(std::max(field.area() - 1, 1)));
}

class ListSpace final : public PositionSpace {
 public:
  explicit ListSpace(const Field& field)
      : field_(field), filter_(field), count_(field.bits), width_(BitsPerNumber(field)) {}

  const Field& field() const { return field_; }
  const SlideFilter& filter() const { return filter_; }
  KeyShape shape() const override { return ListShape(field_); }

  Key Encode(std::span<const Cell> bits) const override {
    Key key(shape().words);
    for (size_t i = 0; i < bits.size(); ++i) Toggle(key.data(), i, field_.NumberOf(bits[i]));
    return key;
  }

  bool Holds(KeyList keys) const override {
    const size_t words = shape().words;
    for (; !keys.empty(); keys = keys.subspan(words)) {
      if (!FitsIn(keys[words - 1], count_ * width_ - (words - 1) * 64)) return false;
      int previous = -1;
      for (size_t i = 0; i < count_; ++i) {
        const int number = NumberAt(keys, i);
        if (number <= previous || number >= field_.area()) return false;
        if (!field_.changeable.Has(field_.CellOf(number))) return false;
        previous = number;
      }
    }
    return true;
  }

  void Compare(KeyView key, KeyView other, Difference& difference) const override {
    difference.extra.clear();
    difference.missing.clear();
    for (size_t i = 0, j = 0; i < count_ || j < count_;) {
      const int ours = i < count_ ? NumberAt(key, i) : field_.area();
      const int theirs = j < count_ ? NumberAt(other, j) : field_.area();
      if (ours < theirs) difference.extra.push_back(field_.CellOf(ours));
      if (theirs < ours) difference.missing.push_back(field_.CellOf(theirs));
      i += ours <= theirs;
      j += theirs <= ours;
    }
  }

  std::unique_ptr<Stepper> NewStepper() const override {
    return std::make_unique<ScanningStepper<ListSpace>>(*this);
  }

  void Decode(KeyView key, std::span<Cell> bits) const {
    for (size_t i = 0; i < count_; ++i) bits[i] = field_.CellOf(NumberAt(key, i));
  }

  // The numbers that the bit overtakes each shift by one place. Along a row there are none.
  void MoveBit(std::span<const Cell> bits, size_t index, Cell cell, uint64_t* key) const {
    const int number = field_.NumberOf(cell);
    int replaced = field_.NumberOf(bits[index]);
    const bool rising = number > replaced;
    for (size_t next = rising ? index + 1 : index - 1; next < count_; next += rising ? 1 : -1) {
      const int overtaken = field_.NumberOf(bits[next]);
      if ((overtaken < number) != rising) break;
      Toggle(key, index, replaced ^ overtaken);
      replaced = overtaken;
      index = next;
    }
    Toggle(key, index, replaced ^ number);
  }

 private:
  int NumberAt(KeyView key, size_t index) const {
    const size_t word = index * width_ / 64;
    const size_t shift = index * width_ % 64;
    uint64_t value = key[word] >> shift;
    if (shift + width_ > 64) value |= key[word + 1] << (64 - shift);
    return static_cast<int>(value & ((uint64_t{1} << width_) - 1));
  }

  void Toggle(uint64_t* key, size_t index, uint64_t change) const {
    const size_t word = index * width_ / 64;
    const size_t shift = index * width_ % 64;
    key[word] ^= change << shift;
    if (shift + width_ > 64) key[word + 1] ^= change >> (64 - shift);
  }

  const Field& field_;
  const SlideFilter filter_;
  const size_t count_;
  const size_t width_;  // Of a number, in bits.
};

}  // namespace

KeyShape ListShape(const Field& field) {
  return KeyShape::OfBits(field.bits * BitsPerNumber(field));
}

std::unique_ptr<PositionSpace> NewListSpace(const Field& field) {
  return std::make_unique<ListSpace>(field);
}

}  // namespace ice
