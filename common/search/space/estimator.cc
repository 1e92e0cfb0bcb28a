#include "common/search/space/estimator.h"

#include <algorithm>
#include <array>

#include "common/base/random.h"

namespace ice {
namespace {

// The weights are tuned for the fewest successors on random walks over boards of 6x6 to 16x16.
constexpr int kPerMisplacedBit = 8;
constexpr int kPerStrandedCell = 2;
constexpr int kForNothingNew = 20;

// For each bit that the outermost 1, 2, 3 and 4 lines on one edge would have to gain. Slides lead
// inward, so that is hard, and for the outermost line of the hull it cannot be done.
constexpr std::array kPerBitShortOfEdge = {80, 3, 2, 1};

// Bounds the number of queues in a frontier.
constexpr int64_t kMaxEstimate = 16'383;

constexpr uint8_t kLineHasExtra = 1;
constexpr uint8_t kLineHasMissing = 2;

}  // namespace

Estimate Estimator::Of(Side side, const Difference& from_target) {
  const auto& [extra, missing] = from_target;
  const int64_t estimate =
      kPerMisplacedBit * std::ssize(missing) + kPerStrandedCell * CountStranded(from_target) +
      (side == Side::kForward ? EdgePenalty(extra, missing) : EdgePenalty(missing, extra)) +
      (NoteNovelty(side, from_target) ? 0 : kForNothingNew);
  return std::min(estimate, kMaxEstimate);
}

// An extra bit that is in line with no missing one, or the reverse, needs at least two slides.
int Estimator::CountStranded(const Difference& difference) {
  const auto mark = [&](std::span<const Cell> cells, uint8_t kind) {
    for (const Cell cell : cells) {
      RowOf(cell) |= kind;
      ColumnOf(cell) |= kind;
    }
  };
  const auto count_without = [&](std::span<const Cell> cells, uint8_t kind) {
    int count = 0;
    for (const Cell cell : cells) count += ((RowOf(cell) | ColumnOf(cell)) & kind) == 0;
    return count;
  };
  mark(difference.extra, kLineHasExtra);
  mark(difference.missing, kLineHasMissing);
  const int stranded = count_without(difference.extra, kLineHasMissing) +
                       count_without(difference.missing, kLineHasExtra);
  for (const Cell cell : difference.extra) RowOf(cell) = ColumnOf(cell) = 0;
  for (const Cell cell : difference.missing) RowOf(cell) = ColumnOf(cell) = 0;
  return stranded;
}

// `earlier` and `later` are the bits that only the earlier, and only the later, position has.
int Estimator::EdgePenalty(std::span<const Cell> earlier, std::span<const Cell> later) const {
  constexpr int kDepth = kPerBitShortOfEdge.size();
  std::array<std::array<int, kDepth + 1>, kDirections.size()> gains = {};  // By edge and depth.
  const auto tally = [&](std::span<const Cell> cells, int gain) {
    for (const Cell cell : cells) {
      const int x = cell.x - box_.x;
      const int y = cell.y - box_.y;
      gains[0][std::min(y, kDepth)] += gain;
      gains[1][std::min(box_.width - 1 - x, kDepth)] += gain;
      gains[2][std::min(box_.height - 1 - y, kDepth)] += gain;
      gains[3][std::min(x, kDepth)] += gain;
    }
  };
  tally(earlier, -1);
  tally(later, 1);
  int penalty = 0;
  for (const auto& edge : gains) {
    for (int depth = 0, shortfall = 0; depth < kDepth; ++depth) {
      shortfall += edge[depth];
      penalty += kPerBitShortOfEdge[depth] * std::max(shortfall, 0);
    }
  }
  return penalty;
}

// Whether some cell differs here that has not yet differed with this many bits misplaced. Favouring
// such positions leads off a plateau, where the rest only shuffle the same few bits.
bool Estimator::NoteNovelty(Side side, const Difference& difference) {
  const uint64_t context = Scramble(2 * difference.missing.size() + static_cast<uint64_t>(side));
  bool novel = false;
  for (const std::vector<Cell>* cells : {&difference.extra, &difference.missing}) {
    for (const Cell cell : *cells) {
      auto seen =
          seen_[(context + cell.y * static_cast<uint64_t>(box_.width) + cell.x) % seen_.size()];
      novel |= !seen;
      seen = true;
    }
  }
  return novel;
}

}  // namespace ice
