// Packed positions. All keys of one search have the same number of words, and a list of keys is
// those words laid end to end. No key has every bit of every word set.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "common/base/random.h"

namespace ice {

using Key = std::vector<uint64_t>;
using KeyView = std::span<const uint64_t>;
using KeyList = std::span<const uint64_t>;

struct KeyShape {
  static constexpr KeyShape OfBits(size_t bits) {
    if (bits == 0) return {};
    return {.words = (bits + 63) / 64, .bytes = (bits + 7) / 8, .bits = bits};
  }

  size_t words = 1;  // In memory.
  size_t bytes = 1;  // On the wire.
  size_t bits = 1;   // The rest are zero.
};

// Chooses a key's place within one process. No other process, and no file, depends on it.
constexpr uint64_t HashKey(KeyView key) {
  uint64_t hash = key[0];
  for (const uint64_t word : key.subspan(1)) hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15 + word;
  return Scramble(hash);
}

// Maps `value` evenly onto [0, bound).
constexpr size_t ScaleTo(uint32_t value, size_t bound) { return value * uint64_t{bound} >> 32; }

// The part of a hash that picks a place in a table. The bits above and below pick the table.
constexpr uint32_t PlaceOf(uint64_t hash) { return static_cast<uint32_t>(hash >> 6); }

// Keys are too short for a call to memcpy() or memcmp() to pay.
constexpr void CopyKey(KeyView key, uint64_t* to) {
  for (const uint64_t word : key) *to++ = word;
}

constexpr bool SameKey(KeyView key, const uint64_t* other) {
  uint64_t difference = 0;
  for (const uint64_t word : key) difference |= word ^ *other++;
  return difference == 0;
}

constexpr bool FitsIn(uint64_t word, size_t bits) { return bits >= 64 || word >> bits == 0; }

// On baseline x86-64, std::popcount() is a library call.
constexpr int CountOnes(uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

// Calls `body(words)`. One-word keys get a copy of the body in which that is a constant.
template <typename Body>
[[gnu::always_inline]] inline auto WithKeyWords(size_t words, Body body) {
  return words == 1 ? body(std::integral_constant<size_t, 1>()) : body(words);
}

}  // namespace ice
