#include "common/plan/route/rim_plan.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "common/plan/frame.h"

namespace ice {
namespace {

// A shorter line is mended as quickly without a plan.
constexpr int kShortestPlannedLine = 48;

// A run looks for its root among this many bits of the start on either side.
constexpr int kRootReach = 12;

// At most so many runs in a row go without a root, each at the cost of this many slides.
constexpr int kMostRunsLeftOut = 3;
constexpr int kCostOfLeavingOut = 20;

// Bits that are next to each other in the end. A bit's rank is the number of bits before it.
struct Run {
  int place;
  int first_rank;
  int last_rank;
};

// One choice of a root for a run, with the cheapest choices for the runs before it.
struct Root {
  int run;
  int bit;   // Its index in the start.
  int rank;  // Among the bits that stay.
  int cost = std::numeric_limits<int>::max();
  int previous = 0;

  // The bits before it that leave.
  int leavers() const { return bit - rank; }

  // Whether some of the bits between the two can leave so that both get their ranks.
  bool CanFollow(const Root& other) const {
    return rank > other.rank && leavers() >= other.leavers();
  }
};

std::vector<Run> RunsOf(std::span<const int> end) {
  std::vector<Run> runs;
  for (int rank = 0; rank < std::ssize(end); ++rank) {
    if (rank == 0 || end[rank] != end[rank - 1] + 1) runs.push_back({end[rank], rank, rank});
    runs.back().last_rank = rank;
  }
  return runs;
}

// Adds `root` to the choices, after the cheapest one that it can follow, if there is any.
void Offer(Root root, int own_cost, std::vector<Root>& choices) {
  for (int index = std::ssize(choices) - 1; index >= 0; --index) {
    const Root& other = choices[index];
    const int left_out = root.run - other.run - 1;
    if (left_out > kMostRunsLeftOut) break;
    if (left_out < 0 || !root.CanFollow(other)) continue;
    const int cost = other.cost + own_cost + left_out * kCostOfLeavingOut;
    if (cost < root.cost) {
      root.cost = cost;
      root.previous = index;
    }
  }
  if (root.cost < std::numeric_limits<int>::max()) choices.push_back(root);
}

// In order, with a made-up root beyond each end of the line. Empty if there is no such choice.
std::vector<Root> ChooseRoots(std::span<const int> start, std::span<const Run> runs, int kept) {
  const int bits = std::ssize(start);
  std::vector<Root> choices = {{.run = -1, .bit = -1, .rank = -1, .cost = 0}};
  for (int index = 0; index < std::ssize(runs); ++index) {
    const Run& run = runs[index];
    const int middle = run.place + (run.last_rank - run.first_rank) / 2;
    const int nearest = std::ranges::lower_bound(start, middle) - start.begin();
    for (int bit = std::max(nearest - kRootReach, 0); bit < std::min(nearest + kRootReach, bits);
         ++bit) {
      const int rank = run.first_rank + start[bit] - run.place;
      const int detour = std::abs(rank - std::clamp(rank, run.first_rank, run.last_rank));
      Offer({index, bit, rank}, detour, choices);
    }
  }
  Offer({static_cast<int>(runs.size()), bits, kept}, 0, choices);
  if (choices.back().run != std::ssize(runs)) return {};
  std::vector<Root> chosen = {choices.back()};
  while (chosen.back().run >= 0) chosen.push_back(choices[chosen.back().previous]);
  std::ranges::reverse(chosen);
  return chosen;
}

// The places of the bits that stay. Between two roots, those that are in the end leave last.
std::vector<int> KeptBits(std::span<const int> start, std::span<const int> end,
                          std::span<const Root> roots) {
  std::vector<int> kept;
  for (size_t i = 1; i < roots.size(); ++i) {
    std::vector<int> between(start.begin() + (roots[i - 1].bit + 1), start.begin() + roots[i].bit);
    std::ranges::sort(between, {}, [&](int place) {
      return std::pair(!std::ranges::binary_search(end, place), place);
    });
    between.resize(roots[i].rank - roots[i - 1].rank - 1);
    std::ranges::sort(between);
    kept.insert(kept.end(), between.begin(), between.end());
    if (i + 1 < roots.size()) kept.push_back(start[roots[i].bit]);
  }
  return kept;
}

std::vector<int> PlacesOfBits(const Board& board, Cell first, Direction along) {
  std::vector<int> places;
  for (int place = 0; board.Contains(Step(first, along, place)); ++place) {
    if (board.Has(Step(first, along, place))) places.push_back(place);
  }
  return places;
}

}  // namespace

std::vector<LineSlide> PlanRimLine(std::span<const int> start, std::span<const int> end) {
  const std::vector<Run> runs = RunsOf(end);
  std::vector<Root> roots = ChooseRoots(start, runs, std::ssize(end));
  if (roots.empty()) return {};
  std::vector<int> places = KeptBits(start, end, roots);
  const std::span<const Root> real = std::span(roots).subspan(1, roots.size() - 2);

  std::vector<LineSlide> slides;
  const auto pack = [&](const Run& run, int rank) {
    const int place = run.place + rank - run.first_rank;
    if (places[rank] != place) slides.push_back({places[rank], place});
    places[rank] = place;
  };
  // Packing takes bits from the next root, so that must have been packed on its far side first.
  for (size_t left = real.size(); left > 0; --left) {
    const Root& root = real[left - 1];
    const Run& run = runs[root.run];
    for (int rank = root.rank + 1; rank <= run.last_rank; ++rank) pack(run, rank);
  }
  for (const Root& root : real) {
    const Run& run = runs[root.run];
    for (int rank = root.rank - 1; rank >= run.first_rank; --rank) pack(run, rank);
  }
  return slides;
}

bool IsInALongRimLine(const Board& board, Cell cell) {
  return (board.width() >= kShortestPlannedLine && (cell.y == 0 || cell.y == board.height() - 1)) ||
         (board.height() >= kShortestPlannedLine && (cell.x == 0 || cell.x == board.width() - 1));
}

std::vector<MomentSlide> PlanRim(const Terrain& terrain) {
  const auto& [start, end] = terrain.puzzle();
  const SpotLayout& layout = terrain.layout();
  std::vector<MomentSlide> plan;
  for (const Direction inward : kDirections) {
    const Rectangle line = RimBehind(start, inward);
    const bool same_as_opposite = line == RimBehind(start, Opposite(inward));
    if (same_as_opposite && inward > Opposite(inward)) continue;
    if (line.width * line.height < kShortestPlannedLine) continue;
    const Cell first = {line.x, line.y};
    const Direction along = IsHorizontal(inward) ? Direction::kSouth : Direction::kEast;
    const std::vector<int> before = PlacesOfBits(start, first, along);
    const std::vector<int> after = PlacesOfBits(end, first, along);
    if (std::ranges::includes(before, after)) continue;
    for (const auto [from, to] : PlanRimLine(before, after)) {
      const MomentSlide slide = {
          layout.SpotOf(Step(first, along, from)), layout.SpotOf(Step(first, along, to)),
          to > from ? along : Opposite(along), static_cast<Moment>(plan.size() + 1)};
      // A corner may have to stay in the other line that it is in.
      if (!terrain.LeavesRim(slide.from, slide.direction) ||
          terrain.RimHasSpares(slide.direction)) {
        plan.push_back(slide);
      }
    }
  }
  return plan;
}

}  // namespace ice
