#include "common/polyomino/matrix/bridges.h"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <tuple>
#include <vector>

#include "common/base/random.h"
#include "common/polyomino/matrix/strip.h"

namespace ice::polyomino {
namespace {

// A boundary, and the same as each square's slot and the number of its component.
struct LabelledBoundary {
  Boundary boundary;
  std::vector<int> slots;
  std::vector<int> components;
};

// Each square starts a component or joins an open one, which closes those that started later.
LabelledBoundary RandomBoundary(Random& random) {
  LabelledBoundary drawn;
  std::vector<uint32_t> masks;
  std::vector<int> open;
  const int longest_step = random.Between(1, 12);
  for (int slot = random.Below(8); slot < Boundary::kSlots;
       slot += random.Between(1, longest_step)) {
    const int rising = slot < Boundary::kSlots / 2 ? 4 : 1;
    if (open.empty() || random.Below(5) < rising) {
      open.push_back(static_cast<int>(masks.size()));
      masks.push_back(0);
    } else {
      open.resize(std::max<int>(std::ssize(open) - random.Below(3), 1));
    }
    masks[open.back()] |= 1U << slot;
    drawn.slots.push_back(slot);
    drawn.components.push_back(open.back());
  }
  for (const uint32_t mask : masks) drawn.boundary.AddComponent(mask);
  return drawn;
}

struct NaiveBridges {
  int squares;
  int depth;
};

// Kruskal's method. A new square is one column right of the old one in its slot, and one row
// deeper.
NaiveBridges BridgesOf(LabelledBoundary drawn, int new_slots) {
  const auto depth = [&](size_t i) { return drawn.slots[i] < new_slots ? 1 : 0; };
  const auto column = [&](size_t i) { return 2 * drawn.slots[i] + depth(i); };
  std::vector<std::tuple<int, int, size_t>> gaps;  // Squares, depth negated, and the later square.
  for (size_t i = 1; i < drawn.slots.size(); ++i) {
    const int columns = column(i) - column(i - 1);
    gaps.emplace_back(columns - 1, -(columns + depth(i - 1) + depth(i)) / 2, i);
  }
  std::ranges::sort(gaps);
  NaiveBridges bridges = {0, depth(0)};
  for (const auto& [squares, rise, i] : gaps) {
    const int left = drawn.components[i - 1];
    const int right = drawn.components[i];
    if (left == right) continue;
    std::ranges::replace(drawn.components, right, left);
    bridges = {bridges.squares + squares, std::max(bridges.depth, -rise)};
  }
  return bridges;
}

TEST(ProfileFinder, FindsWhatKruskalsMethodDoesInEveryLane) {
  Random random(15);
  ProfileFinder finder;
  for (int round = 0; round < 200; ++round) {
    const int new_slots = random.Between(1, Boundary::kSlots);
    std::array<State, ProfileFinder::kLanes> states;
    std::vector<NaiveBridges> expected;
    for (State& state : states) {
      const LabelledBoundary drawn = RandomBoundary(random);
      state.boundary = drawn.boundary;
      state.boundary.walls = random.Below(4);
      expected.push_back(BridgesOf(drawn, new_slots));
    }
    const std::array profiles = finder.Find(std::span(states), Boundary::kSlots, new_slots);
    for (size_t i = 0; i < states.size(); ++i) {
      const Boundary& boundary = states[i].boundary;
      const Profile& found = profiles[i / 8];
      const size_t lane = i % 8;
      ASSERT_EQ((std::array<int, 6>{found.bridges.squares[lane], found.bridges.depth[lane],
                                    found.first[lane], found.last[lane], found.components[lane],
                                    found.walls[lane]}),
                (std::array<int, 6>{
                    expected[i].squares, expected[i].depth, boundary.First(), boundary.Last(),
                    std::popcount(boundary.squares & ~boundary.arc_ends), boundary.walls}))
          << "round " << round << ", lane " << i;
    }
  }
}

}  // namespace
}  // namespace ice::polyomino
