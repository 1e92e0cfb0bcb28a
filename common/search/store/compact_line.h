// One cache line of a compact table: remainders of one width, laid end to end from the front, and
// their number in the last byte.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ice {

// How slots of one width lie in a line.
struct alignas(64) LineTiling {
  static constexpr size_t kRoom = 63;

  explicit constexpr LineTiling(size_t width) {
    for (size_t i = 0; i < kRoom / width * width; ++i) {
      sources[i] = static_cast<uint8_t>(i % width);
      firsts |= uint64_t{i % width == 0} << i;
      lasts |= uint64_t{i % width == width - 1} << i;
    }
  }

  std::array<uint8_t, 64> sources = {};  // By byte of the line: its place in its slot.
  uint64_t firsts = 0;                   // A bit for the first byte of each slot.
  uint64_t lasts = 0;
};

// Every method takes the width of a remainder in bytes, and looks at only that many of a `value`.
class alignas(64) CompactLine {
 public:
  static constexpr size_t kLeastWidth = 2;

  static constexpr size_t SlotsOf(size_t width) { return kRoom / width; }
  static constexpr uint64_t MaskOf(size_t width) { return (uint64_t{1} << 8 * width) - 1; }

  size_t size() const { return size_; }

  uint64_t At(size_t slot, size_t width) const {
    // The word that ends with the slot, unless that would begin before the line.
    const size_t end = (slot + 1) * width;
    const size_t begin = end < sizeof(uint64_t) ? 0 : end - sizeof(uint64_t);
    uint64_t word = 0;
    std::memcpy(&word, &bytes_[begin], sizeof(word));
    return word >> 8 * (end - width - begin) & MaskOf(width);
  }

  // The line must have room.
  void Append(uint64_t value, size_t width) {
    uint8_t* const slot = &bytes_[size_++ * width];
    width < 4 ? StoreEnds<uint16_t>(value, width, slot) : StoreEnds<uint32_t>(value, width, slot);
  }

  // The slot that holds `value`, or else size().
  size_t Find(uint64_t value, size_t width) const {
    size_t slot = 0;
    while (slot < size_ && At(slot, width) != (value & MaskOf(width))) ++slot;
    return slot;
  }

#ifdef __x86_64__
  // Compares the whole line with `value` repeated. A slot matches when all its bytes do, and then
  // a one that is added at its first byte carries through to its last.
  [[gnu::target("avx2,bmi2")]] bool HoldsByVectors(uint64_t value, size_t width) const {
    const LineTiling& tiling = kTilings[width - kLeastWidth];
    const __m256i copies = _mm256_set1_epi64x(static_cast<int64_t>(value));
    const auto* halves = reinterpret_cast<const __m256i*>(this);
    const auto* sources = reinterpret_cast<const __m256i*>(tiling.sources.data());
    const uint64_t low = static_cast<uint32_t>(_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(halves[0], _mm256_shuffle_epi8(copies, sources[0]))));
    const uint64_t high = static_cast<uint32_t>(_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(halves[1], _mm256_shuffle_epi8(copies, sources[1]))));
    const uint64_t equal = _bzhi_u64(low | high << 32, size_ * width);
    return (((equal & ~tiling.lasts) + tiling.firsts) & equal & tiling.lasts) != 0;
  }
#endif

 private:
  static constexpr size_t kRoom = LineTiling::kRoom;
  static constexpr std::array kTilings = {LineTiling(2), LineTiling(3), LineTiling(4),
                                          LineTiling(5), LineTiling(6), LineTiling(7)};

  // Two stores that may overlap, in place of a call to memcpy().
  template <typename Piece>
  static void StoreEnds(uint64_t value, size_t width, uint8_t* slot) {
    const size_t skipped = width - sizeof(Piece);
    const auto front = static_cast<Piece>(value);
    const auto back = static_cast<Piece>(value >> 8 * skipped);
    std::memcpy(slot, &front, sizeof(Piece));
    std::memcpy(slot + skipped, &back, sizeof(Piece));
  }

  std::array<uint8_t, kRoom> bytes_;
  uint8_t size_;
};

static_assert(sizeof(CompactLine) == 64);

}  // namespace ice
