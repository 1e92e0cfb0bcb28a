#include "common/board/bit_tree.h"

#include <bit>

namespace ice {
namespace {

constexpr size_t kFanOut = 64;

uint64_t BitFor(size_t number) { return uint64_t{1} << number % kFanOut; }

struct Upward {
  static uint64_t Beyond(size_t number) { return ~uint64_t{1} << number % kFanOut; }
  static size_t Nearest(uint64_t word) { return std::countr_zero(word); }
};

struct Downward {
  static uint64_t Beyond(size_t number) { return BitFor(number) - 1; }
  static size_t Nearest(uint64_t word) { return std::bit_width(word) - 1; }
};

// Climbs to the first word with a bit on that side, and descends along the nearest bits.
template <typename Side>
std::optional<size_t> Neighbour(const std::vector<std::vector<uint64_t>>& levels, size_t number) {
  for (size_t level = 0; level < levels.size(); ++level, number /= kFanOut) {
    const uint64_t beyond = levels[level][number / kFanOut] & Side::Beyond(number);
    if (beyond == 0) continue;
    number = number / kFanOut * kFanOut + Side::Nearest(beyond);
    for (; level > 0; --level) number = number * kFanOut + Side::Nearest(levels[level - 1][number]);
    return number;
  }
  return std::nullopt;
}

}  // namespace

BitTree::BitTree(size_t bound) {
  do {
    bound = (bound + kFanOut - 1) / kFanOut;
    levels_.emplace_back(bound);
  } while (bound > 1);
}

void BitTree::Insert(size_t number) {
  for (std::vector<uint64_t>& level : levels_) {
    uint64_t& word = level[number / kFanOut];
    const bool was_empty = word == 0;
    word |= BitFor(number);
    if (!was_empty) return;
    number /= kFanOut;
  }
}

void BitTree::Erase(size_t number) {
  for (std::vector<uint64_t>& level : levels_) {
    uint64_t& word = level[number / kFanOut];
    word &= ~BitFor(number);
    if (word != 0) return;
    number /= kFanOut;
  }
}

std::optional<size_t> BitTree::After(size_t number) const {
  return Neighbour<Upward>(levels_, number);
}

std::optional<size_t> BitTree::Before(size_t number) const {
  return Neighbour<Downward>(levels_, number);
}

}  // namespace ice
