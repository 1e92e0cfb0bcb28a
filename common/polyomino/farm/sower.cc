#include "common/polyomino/farm/sower.h"

#include <algorithm>
#include <numeric>

namespace ice::polyomino {
namespace {

// Positions are exact as doubles, and times a part's number they fit 64 bits.
constexpr uint64_t kLineLength = uint64_t{1} << 43;
static_assert(Part::kMaxCount < UINT64_MAX / kLineLength);

// A batch is this share of what is left for each grower, so batches shrink toward the end, but no
// further than for the last stretch of the work. Smaller values leave fewer growers idle at the
// end, and make more batches to hand out.
constexpr double kBatchShare = 0.5;
constexpr double kLastStretch = 1.0 / 32;
constexpr Work kMinBatchWork = 0x1p18;

Work Sum(const std::vector<Work>& branches) {
  return std::accumulate(branches.begin(), branches.end(), Work{0});
}

}  // namespace

Work WorkOf(const Order& order) { return Sum(Branches(order.job, {})) / order.part.count; }

Sower::Sower(Order order, int growers)
    : order_(std::move(order)), work_per_grower_(WorkOf(order_) / growers) {
  Split({.seed = {}, .work = 0, .begin = 0, .end = kLineLength - 1});
}

int Sower::PartAt(uint64_t position) const {
  return static_cast<int>(position * order_.part.count / kLineLength) + 1;
}

Work Sower::BatchWork() const {
  return std::clamp(work_per_grower_ * std::max(1 - progress_, kLastStretch) * kBatchShare,
                    kMinBatchWork, MaxSeedWork(order_.job));
}

bool Sower::MustSplit(const Stretch& stretch) const {
  const bool partly_grown =
      stretch.seed.size() < order_.after.size() &&
      std::equal(stretch.seed.begin(), stretch.seed.end(), order_.after.begin());
  return partly_grown || stretch.work > BatchWork() || PartAt(stretch.begin) != PartAt(stretch.end);
}

bool Sower::Split(const Stretch& stretch) {
  const std::vector<Work> branches = Branches(order_.job, stretch.seed);
  const Work total = Sum(branches);
  const auto length = static_cast<double>(stretch.end - stretch.begin);
  const auto stack_size = std::ssize(stack_);
  Work work_so_far = 0;
  uint64_t begin = stretch.begin;
  for (size_t choice = 0; choice < branches.size(); ++choice) {
    if (branches[choice] == 0) continue;  // Nothing is left to try.
    work_so_far += branches[choice];
    const uint64_t end = stretch.begin + static_cast<uint64_t>(length * (work_so_far / total));
    if (PartAt(begin) <= order_.part.number && order_.part.number <= PartAt(end)) {
      stack_.push_back({stretch.seed, branches[choice], begin, end});
      stack_.back().seed.push_back(static_cast<uint8_t>(choice));
    }
    begin = end;
  }
  std::reverse(stack_.begin() + stack_size, stack_.end());
  return !branches.empty();
}

std::optional<Batch> Sower::Next() {
  Batch batch;
  Work work = 0;
  while (!stack_.empty() && work < BatchWork() / 2 && batch.seeds.size() < kMaxBatchSeeds) {
    Stretch stretch = std::move(stack_.back());
    stack_.pop_back();
    if (MustSplit(stretch) && Split(stretch)) continue;
    if (PartAt(stretch.begin) != order_.part.number || stretch.seed <= order_.after) continue;
    work += stretch.work;
    batch.seeds.push_back(std::move(stretch.seed));
    const double parts_done = static_cast<double>(stretch.end) * order_.part.count / kLineLength;
    progress_ = std::min(1.0, parts_done - (order_.part.number - 1));
  }
  if (batch.seeds.empty()) return std::nullopt;
  batch.progress = progress_;
  return batch;
}

}  // namespace ice::polyomino
