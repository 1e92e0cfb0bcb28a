// The form in which states wait between passes: in memory, on disk, on the wire and in checkpoints.
// docs/internals/sweeps.md has the layout. Most states take about 20 bytes.

#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "absl/numeric/int128.h"
#include "common/polyomino/matrix/strip.h"

namespace ice::polyomino {

// Packs and unpacks the states of one strip. It moves whole words, so it reads and writes up to
// kOverrun bytes past a state.
class Packing {
 public:
  static constexpr size_t kOverrun = 32;

  // What a packed state begins with.
  struct Head {
    State state;
    int count_bytes;  // For each of its sizes.
  };

  explicit Packing(int slots)
      : slots_(slots),
        second_word_(kSizesBytes + (2 * slots + 7) / 8),
        head_bytes_(second_word_ + (kFlagBits + slots + 7) / 8) {}

  size_t BytesOf(const Head& head) const {
    return head_bytes_ + head.state.sizes() * head.count_bytes;
  }

  // The longest that a packed state with up to `size` squares can be.
  size_t MostBytes(int size) const { return head_bytes_ + (size + 1) * sizeof(absl::uint128); }

  // Returns the end of what it has written.
  template <typename Count>
  char* Pack(const Boundary& boundary, int least, std::span<const Count> counts, char* to) const {
    Count any = 1;
    for (const Count count : counts) any |= count;
    const int last_byte = (BitWidth(any) - 1) / 8;
    Store(static_cast<uint16_t>(least | (counts.size() - 1) << 6 | last_byte << 12), to);
    Store(boundary.squares | uint64_t{boundary.arc_starts} << slots_, to + kSizesBytes);
    Store(boundary.walls | static_cast<uint64_t>(boundary.ring_arc + 1) << 2 |
              uint64_t{boundary.arc_ends} << kFlagBits,
          to + second_word_);
    to += head_bytes_;
    for (const Count count : counts) {
      Store(count, to);
      to += last_byte + 1;
    }
    return to;
  }

  // Any bytes give a head, whose boundary lies within the strip's slots.
  Head UnpackHead(const char* from) const {
    const int sizes = Load<uint16_t>(from);
    const auto first = Load<uint64_t>(from + kSizesBytes);
    const auto second = Load<uint64_t>(from + second_word_);
    const auto mask = [this](uint64_t word) {
      return static_cast<uint32_t>(word & ((uint64_t{1} << slots_) - 1));
    };
    const Boundary boundary = {mask(first), mask(first >> slots_), mask(second >> kFlagBits),
                               static_cast<uint16_t>(second & Boundary::kBothWalls),
                               static_cast<int16_t>(static_cast<int>(second >> 2 & 31) - 1)};
    const int least = sizes & 63;
    const int more = sizes >> 6 & 63;
    return {{boundary, 0, static_cast<int16_t>(least), static_cast<int16_t>(least + more)},
            (sizes >> 12) + 1};
  }

  // The head's count_bytes must fit a Count.
  template <typename Count>
  void UnpackCounts(const char* from, const Head& head, Count* to) const {
    const Count mask = ~Count{0} >> 8 * (static_cast<int>(sizeof(Count)) - head.count_bytes);
    from += head_bytes_;
    for (Count& count : std::span(to, head.state.sizes())) {
      count = Load<Count>(from) & mask;
      from += head.count_bytes;
    }
  }

 private:
  // These hold the least size in 6 bits, the number of sizes in 6, and a count's bytes in 4.
  static constexpr int kSizesBytes = 2;

  static constexpr int kFlagBits = 7;  // 2 for the walls, and 5 for the ring's arc.
  static_assert(kMaxCountedSize < 64 && std::endian::native == std::endian::little);

  template <typename Word>
  static void Store(Word word, char* to) {
    std::memcpy(to, &word, sizeof(word));
  }

  template <typename Word>
  static Word Load(const char* from) {
    Word word;
    std::memcpy(static_cast<void*>(&word), from, sizeof(word));
    return word;
  }

  static int BitWidth(uint64_t count) { return static_cast<int>(std::bit_width(count)); }
  static int BitWidth(absl::uint128 count) {
    const uint64_t high = absl::Uint128High64(count);
    return high != 0 ? 64 + BitWidth(high) : BitWidth(absl::Uint128Low64(count));
  }

  int slots_;
  int second_word_;  // Where it begins.
  int head_bytes_;
};

}  // namespace ice::polyomino
