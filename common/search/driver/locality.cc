#include "common/search/driver/locality.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "common/search/host/partition_map.h"

namespace ice {
namespace {

// Fewer positions say too little, and longer keys take too long to study.
constexpr size_t kLeastSampleKeys = 256;
constexpr size_t kMostStudiedWords = 16;

// The partitions must be as even as this many equal ones for each host would be. More balances the
// hosts better, and sends more slides between them.
constexpr double kClassesPerHost = 128;

struct BitUse {
  double set = 0;      // In how many positions.
  double changed = 0;  // By how many slides.
};

void CountBits(uint64_t word, BitUse* uses, double BitUse::* count) {
  for (; word != 0; word &= word - 1) ++(uses[std::countr_zero(word)].*count);
}

std::vector<BitUse> StudyBits(const Problem& problem, const BySide<Key>& sample) {
  const size_t words = problem.shape().words;
  std::vector<BitUse> uses(64 * words);
  const std::unique_ptr<Stepper> stepper = problem.space().NewStepper();
  for (const Side side : kSides) {
    for (KeyList rest = sample[side]; !rest.empty(); rest = rest.subspan(words)) {
      const KeyView key = rest.first(words);
      for (size_t w = 0; w < words; ++w) CountBits(key[w], &uses[64 * w], &BitUse::set);
      stepper->Step(side, key, [&](KeyList neighbours) {
        for (size_t i = 0; i < neighbours.size(); ++i) {
          CountBits(neighbours[i] ^ key[i % words], &uses[64 * (i % words)], &BitUse::changed);
        }
      });
    }
  }
  return uses;
}

// The chance that two of the keys share a partition.
double CollisionChance(KeyList keys, KeyView mask) {
  std::vector<uint32_t> sizes(kPartitions);
  double pairs = 0;
  for (size_t i = 0; i < keys.size(); i += mask.size()) {
    pairs += sizes[PartitionOf(keys.subspan(i, mask.size()), mask.data(), kPartitions)]++;
  }
  const size_t count = keys.size() / mask.size();
  return 2 * pairs / static_cast<double>(count * (count - 1));
}

}  // namespace

Key FullMask(KeyShape shape) { return Key(shape.words, ~uint64_t{0}); }

Key ChooseMask(const Problem& problem, const BySide<Key>& frontier_sample, int hosts) {
  const KeyShape shape = problem.shape();
  Key keys = frontier_sample.forward;
  keys.insert(keys.end(), frontier_sample.backward.begin(), frontier_sample.backward.end());
  const size_t count = keys.size() / shape.words;
  if (count < kLeastSampleKeys || shape.words > kMostStudiedWords) return FullMask(shape);

  const std::vector<BitUse> uses = StudyBits(problem, frontier_sample);
  const auto worth = [&](size_t bit) {
    const double p = uses[bit].set / static_cast<double>(count);
    return -std::log(p * p + (1 - p) * (1 - p)) / (uses[bit].changed + 1);
  };
  std::vector<size_t> bits(shape.bits);
  std::iota(bits.begin(), bits.end(), 0);
  std::ranges::sort(bits, std::greater(), worth);

  Key mask(shape.words);
  for (const size_t bit : bits) {
    mask[bit / 64] |= uint64_t{1} << bit % 64;
    if (CollisionChance(keys, mask) <= 1.0 / kPartitions + 1 / (kClassesPerHost * hosts)) break;
  }
  return mask;
}

}  // namespace ice
