#include "common/polyomino/farm/seed_splitter.h"

#include <algorithm>
#include <numeric>

namespace ice::polyomino {
namespace {

// Positions are exact as doubles, and times a slice's number they fit 64 bits.
constexpr uint64_t kLineLength = uint64_t{1} << 43;
static_assert(Slice::kMaxCount < UINT64_MAX / kLineLength);

// A batch is this share of what is left for each grower, so batches shrink toward the end, but no
// further than for the last stretch of the work. Smaller values leave fewer growers idle at the
// end, and make more batches to hand out.
constexpr double kBatchShare = 0.5;
constexpr double kLastStretch = 1.0 / 32;
constexpr Work kMinBatchWork = 0x1p18;

// A sweep is split only where it would keep the other growers waiting: when it is this share of one
// grower's work, and worth the messages.
constexpr double kSweepShare = 0.8;
constexpr Work kMinSweepWork = 0x1p22;

Work Sum(const std::vector<Work>& branches) {
  return std::accumulate(branches.begin(), branches.end(), Work{0});
}

}  // namespace

Work WorkOf(const PieceRequest& request) {
  return Sum(Branches(request.query, {})) / request.slice.count;
}

SeedSplitter::SeedSplitter(PieceRequest request, int growers)
    : request_(std::move(request)), work_per_grower_(WorkOf(request_) / growers) {
  Split({.seed = {}, .work = 0, .begin = 0, .end = kLineLength - 1});
}

int SeedSplitter::SliceAt(uint64_t position) const {
  return static_cast<int>(position * request_.slice.count / kLineLength) + 1;
}

Work SeedSplitter::BatchWork() const {
  return std::clamp(work_per_grower_ * std::max(1 - progress_, kLastStretch) * kBatchShare,
                    kMinBatchWork, MaxSeedWork(request_.query));
}

bool SeedSplitter::IsPartlyGrown(const Seed& seed) const {
  return seed.size() < request_.after.size() &&
         std::equal(seed.begin(), seed.end(), request_.after.begin());
}

bool SeedSplitter::MustSplit(const Stretch& stretch) const {
  if (IsPartlyGrown(stretch.seed) || SliceAt(stretch.begin) != SliceAt(stretch.end)) return true;
  switch (KindOf(request_.query, stretch.seed)) {
    case SeedKind::kPlain:
      return stretch.work > BatchWork();
    case SeedKind::kSweep:
      return stretch.work > std::max(work_per_grower_ * kSweepShare, kMinSweepWork);
    default:
      return true;
  }
}

bool SeedSplitter::Split(const Stretch& stretch) {
  const std::vector<Work> branches = Branches(request_.query, stretch.seed);
  const Work total = Sum(branches);
  const auto length = static_cast<double>(stretch.end - stretch.begin);
  const auto stack_size = std::ssize(stack_);
  Work work_so_far = 0;
  uint64_t begin = stretch.begin;
  for (size_t choice = 0; choice < branches.size(); ++choice) {
    if (branches[choice] == 0) continue;  // Nothing is left to try.
    work_so_far += branches[choice];
    const uint64_t end = stretch.begin + static_cast<uint64_t>(length * (work_so_far / total));
    if (SliceAt(begin) <= request_.slice.number && request_.slice.number <= SliceAt(end)) {
      stack_.push_back({stretch.seed, branches[choice], begin, end});
      stack_.back().seed.push_back(static_cast<uint8_t>(choice));
    }
    begin = end;
  }
  std::reverse(stack_.begin() + stack_size, stack_.end());
  return !branches.empty();
}

std::optional<Batch> SeedSplitter::Next() {
  Batch batch;
  Work work = 0;
  while (!stack_.empty() && work < BatchWork() / 2 && batch.seeds.size() < kMaxBatchSeeds) {
    Stretch stretch = std::move(stack_.back());
    stack_.pop_back();
    // Skips what is grown already. This must come before any split, because the branches of the
    // last grown seed sort after it, although they were grown with it.
    if (stretch.seed <= request_.after && !IsPartlyGrown(stretch.seed)) continue;
    if (MustSplit(stretch) && Split(stretch)) continue;
    if (SliceAt(stretch.begin) != request_.slice.number || IsPartlyGrown(stretch.seed)) continue;
    // A large sweep gets a batch of its own, so that it can be divided and saved by itself.
    if (!batch.seeds.empty() && stretch.work > BatchWork()) {
      stack_.push_back(std::move(stretch));
      break;
    }
    work += stretch.work;
    batch.seeds.push_back(std::move(stretch.seed));
    const double slices_done =
        static_cast<double>(stretch.end) * request_.slice.count / kLineLength;
    progress_ = std::min(1.0, slices_done - (request_.slice.number - 1));
  }
  if (batch.seeds.empty()) return std::nullopt;
  batch.progress = progress_;
  return batch;
}

}  // namespace ice::polyomino
