#include "common/plan/build/site_finder.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace ice::build {
namespace {

// In the printer's work for one cell. A surplus costs far more than its haul's moves, since each
// brings the risk that no haul is found.
constexpr double kCostOfASurplus = 100;
constexpr double kCostOfAShortage = 10;
constexpr double kCostOfAWallCell = 10;

constexpr double kNoWall = std::numeric_limits<double>::infinity();

// Only so many of the cheapest lines are tried in pairs.
constexpr size_t kMostCandidates = 400;

std::vector<int> CheapestOf(const std::vector<double>& costs) {
  std::vector<int> lines(costs.size());
  std::iota(lines.begin(), lines.end(), 0);
  std::ranges::sort(lines, {}, [&costs](int line) { return std::pair(costs[line], line); });
  lines.resize(std::min(lines.size(), kMostCandidates));
  return lines;
}

// For each line, the cheapest of those that come up to it, from `first` on.
std::vector<int> CheapestSoFar(const std::vector<double>& costs, int first, int step) {
  std::vector<int> cheapest(costs.size());
  int best = first;
  for (int line = first; line >= 0 && line < std::ssize(costs); line += step) {
    if (costs[line] <= costs[best]) best = line;
    cheapest[line] = best;
  }
  return cheapest;
}

}  // namespace

SiteFinder::SiteFinder(const Puzzle& puzzle)
    : puzzle_(puzzle), rows_(puzzle.start.height()), columns_(puzzle.start.width()) {
  const auto add_bit = [](Line& line, int place, int length) {
    line.first_bit = std::min(line.first_bit, place);
    line.last_bit = place;
    if (0 < place && place < length - 1) ++line.inner_bits;
  };
  puzzle.start.ForEachBit([&](Cell cell) {
    add_bit(rows_[cell.y], cell.x, puzzle.start.width());
    add_bit(columns_[cell.x], cell.y, puzzle.start.height());
  });
  (puzzle.start ^ puzzle.end).ForEachBit([&](Cell cell) {
    const double cost = puzzle.end.Has(cell) ? kCostOfASurplus : kCostOfAShortage;
    rows_[cell.y].hauling += cost;
    columns_[cell.x].hauling += cost;
  });
}

std::optional<Site> SiteFinder::Find(Taste taste, Random& random) const {
  const Costs row_costs = CostsOf(rows_, puzzle_.start.width(), taste, random);
  const Costs column_costs = CostsOf(columns_, puzzle_.start.height(), taste, random);
  const Choice by_rows = Choose(rows_, row_costs, column_costs);
  const Choice by_columns = Choose(columns_, column_costs, row_costs);
  if (std::min(by_rows.cost, by_columns.cost) == kNoWall) return std::nullopt;
  const bool rows_anchored = by_rows.cost <= by_columns.cost;
  const auto [top, bottom] = rows_anchored ? by_rows.anchored : by_columns.between;
  const auto [left, right] = rows_anchored ? by_rows.between : by_columns.anchored;
  return Site::Around({left + 1, top + 1, right - left - 1, bottom - top - 1}, puzzle_);
}

SiteFinder::Costs SiteFinder::CostsOf(const std::vector<Line>& lines, int length, Taste taste,
                                      Random& random) {
  const int count = static_cast<int>(lines.size());
  Costs costs;
  for (const int end : {0, 1}) {
    costs[end].assign(count, kNoWall);
    double outside = 0;
    bool has_gate = false;  // No bit enters a line unless one further out stops it.
    for (int depth = 0; depth < count; ++depth) {
      const int index = end == 0 ? depth : count - 1 - depth;
      const Line& line = lines[index];
      const int gaps = length - 2 - line.inner_bits;
      const double step = line.hauling + (taste.small ? -length : 1);
      if (gaps == 0 || has_gate) {
        const double luck = taste.chance * random.Fraction() * (std::abs(step) + length);
        costs[end][index] = outside + (gaps == 0 ? 0 : kCostOfAWallCell * length) + luck;
      }
      outside += step;
      has_gate = has_gate || line.inner_bits > 0;
    }
  }
  return costs;
}

SiteFinder::Choice SiteFinder::Choose(const std::vector<Line>& anchored, const Costs& costs,
                                      const Costs& costs_between) {
  // For each place, the cheapest near wall from there on, and the cheapest far wall up to there.
  const auto& [near_costs, far_costs] = costs_between;
  const int length = static_cast<int>(near_costs.size());
  const std::vector<int> near = CheapestSoFar(near_costs, length - 1, -1);
  const std::vector<int> far = CheapestSoFar(far_costs, 0, 1);

  Choice best = {kNoWall};
  const std::vector<int> seconds = CheapestOf(costs[1]);
  for (const int first : CheapestOf(costs[0])) {
    for (const int second : seconds) {
      // A frame may lack its corners, so a full line needs no anchors.
      int low = 0;
      int high = length - 1;
      for (const Line& line : {anchored[first], anchored[second]}) {
        if (line.inner_bits == length - 2) continue;
        low = std::max(low, line.first_bit);
        high = std::min(high, line.last_bit);
      }
      if (second - first <= Site::kLeastSide || low >= high) continue;
      if (far[high] - near[low] <= Site::kLeastSide) continue;
      const double cost =
          costs[0][first] + costs[1][second] + near_costs[near[low]] + far_costs[far[high]];
      if (cost < best.cost) best = {cost, {first, second}, {near[low], far[high]}};
    }
  }
  return best;
}

}  // namespace ice::build
