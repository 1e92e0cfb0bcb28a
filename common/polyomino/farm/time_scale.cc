#include "common/polyomino/farm/time_scale.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "common/polyomino/farm/table_fork.h"
#include "common/polyomino/matrix/sweep_costs.h"

namespace ice::polyomino {
namespace {

constexpr double kSecondsOfWork = 1e-9;

double SecondsOfSweep(const Query& query, const Seed& seed) {
  return KindOf(query, seed) == SeedKind::kSweep ? EstimatedSeconds(SweepOf(query, seed)) : 0;
}

}  // namespace

TimeScale::TimeScale(const Query& query, Slice slice) : query_(query) {
  if (!HasSweeps(query)) {
    points_.push_back({1, 1});
    return;
  }
  SeedSplitter splitter({query, slice}, 1);
  while (const std::optional<Batch> batch = splitter.Next()) {
    double seconds = 0;
    for (const Seed& seed : batch->seeds) seconds += SecondsOfSweep(query, seed);
    if (seconds == 0) break;  // Sweeps come first.
    points_.push_back({batch->progress, points_.back().seconds + seconds});
  }
  const Work rest = (1 - points_.back().progress) * WorkOf({query, slice});
  points_.push_back({1, points_.back().seconds + rest * kSecondsOfWork});
}

double TimeScale::ShareBefore(double progress) const {
  const auto after = std::ranges::upper_bound(points_, progress, {}, &Point::progress);
  if (after == points_.end()) return 1;
  if (after == points_.begin()) return 0;
  const Point& before = *std::prev(after);
  const double between = (progress - before.progress) / (after->progress - before.progress);
  return (before.seconds + between * (after->seconds - before.seconds)) / points_.back().seconds;
}

double TimeScale::ShareOf(const Seed& seed) const {
  return SecondsOfSweep(query_, seed) / points_.back().seconds;
}

}  // namespace ice::polyomino
