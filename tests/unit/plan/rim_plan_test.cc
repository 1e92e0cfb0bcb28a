#include "common/plan/route/rim_plan.h"

#include <algorithm>
#include <set>

#include "common/base/random.h"
#include "gmock/gmock.h"

namespace ice {
namespace {

TEST(RimPlan, LetsBitsLeaveSoThatARunGetsItsRoot) {
  // #.#....#..#  into  .....###...  can only grow from the bit on 7, so the one on 10 leaves.
  const std::vector start = {0, 2, 7, 10};
  const std::vector end = {5, 6, 7};
  EXPECT_THAT(PlanRimLine(start, end), testing::ElementsAre(LineSlide{2, 6}, LineSlide{0, 5}));
}

TEST(RimPlan, LeavesOutARunThatHasNoRoot) {
  const std::vector start = {0, 9, 20, 30};
  const std::vector end = {4, 5, 20, 21};
  EXPECT_THAT(PlanRimLine(start, end), testing::ElementsAre(LineSlide{30, 21}));
}

// Slides random bits of a line toward their neighbours.
std::vector<int> Shuffled(std::vector<int> places, int slides, Random& random) {
  for (int i = 0; i < slides; ++i) {
    const int left = random.Below(std::ssize(places) - 1);
    if (random.Coin()) {
      places[left] = places[left + 1] - 1;
    } else {
      places[left + 1] = places[left] + 1;
    }
  }
  return places;
}

TEST(RimPlan, FillsTheEndOfAnyLineWhoseBitsLeftAtTheStart) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<int> start = {0, 1};
    std::vector<int> kept = start;
    for (int place = 2; place < 300; ++place) {
      if (!random.Chance(0.3F)) continue;
      start.push_back(place);
      if (random.Chance(0.6F)) kept.push_back(place);
    }
    const std::vector<int> end = Shuffled(kept, 2 * trial, random);
    std::set<int> line(start.begin(), start.end());
    for (const auto [from, to] : PlanRimLine(start, end)) {
      ASSERT_TRUE(line.erase(from) == 1 && line.contains(to > from ? to + 1 : to - 1));
      line.insert(to);
    }
    ASSERT_TRUE(std::ranges::includes(line, end)) << trial;
  }
}

}  // namespace
}  // namespace ice
