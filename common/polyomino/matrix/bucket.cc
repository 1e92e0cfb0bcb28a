#include "common/polyomino/matrix/bucket.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

namespace ice::polyomino {
namespace {

// Places in the index for each flow, at least. Fewer make probes longer.
constexpr size_t kIndexRoom = 4;

// Most states have no more counts than this, so the loop that adds them seldom repeats.
constexpr int kAddedAtOnce = 4;

// Zeros, and from the middle on all ones: it masks counts without a branch.
template <typename Count>
constexpr auto kOnesFromMiddle = [] {
  std::array<Count, size_t{2} * Bucket::kMargin> masks = {};
  std::fill(masks.begin() + Bucket::kMargin, masks.end(), ~Count{0});
  return masks;
}();

struct BoundaryWords {
  uint64_t low;
  uint64_t high;
};

uint64_t HashOf(const Boundary& boundary) {
  const auto [low, high] = std::bit_cast<BoundaryWords>(boundary);
  return (low + high * 0xC2B2AE3D27D4EB4F) * 0x9E3779B97F4A7C15;
}

bool AreEqual(const Boundary& a, const Boundary& b) {
  const auto x = std::bit_cast<BoundaryWords>(a);
  const auto y = std::bit_cast<BoundaryWords>(b);
  return ((x.low ^ y.low) | (x.high ^ y.high)) == 0;
}

// The slots whose squares have only one undecided neighbour once `cell` is decided: the old one
// after it, and a new one at the left wall.
uint32_t CorneredSlots(const Strip& strip, const StripCell& cell) {
  const bool first_at_wall = (strip.CellAt(cell.row, 0).walls & Boundary::kLeftWall) != 0;
  return 2U << cell.slot | static_cast<uint32_t>(first_at_wall && cell.slot > 0);
}

}  // namespace

// Makes the flows in three loops, since one would have branches that depend on the states: those
// that leave an empty slot empty, those that empty a slot, and those that put a square there. The
// first need no more squares than before, so only the others are pruned.
bool Bucket::Decide(const Strip& strip, const StripCell& cell) {
  if (!flows_.Reserve(2 * size_ + ProfileFinder::kLanes)) return false;
  const std::span flows(flows_.data(), 2 * size_);
  const int slot = cell.slot;
  const int weight = cell.weight;
  const uint16_t walls = cell.walls;
  const uint32_t cornered = CorneredSlots(strip, cell);
  const uint32_t within_a_row = ~(3U << slot);

  size_t unchanged = 0;
  size_t first_changed = flows.size();
  for (const State& state : states()) {
    const bool has_square = state.boundary.Has(slot);
    flows[unchanged] = state;
    flows[first_changed - 1] = state;
    unchanged += static_cast<size_t>(!has_square);
    first_changed -= static_cast<size_t>(has_square);
  }
  for (State& state : flows.first(unchanged)) state.boundary.DropCoveredByNext(cornered);
  size_t end = unchanged;
  for (const State& state : flows.subspan(first_changed)) {
    Boundary boundary = state.boundary;
    const bool lives = boundary.Vacate(slot);
    boundary.DropCoveredByNext(cornered);
    flows[end] = {boundary, state.counts, state.least, state.most};
    end += static_cast<size_t>(lives);
  }
  for (const State& state : states().first(weight > 0 ? size_ : 0)) {
    Boundary boundary = state.boundary;
    boundary.Take(slot);
    boundary.walls |= walls;
    boundary.FillGaps(within_a_row);
    boundary.DropCoveredByNext(cornered);
    flows[end++] = {boundary, state.counts, static_cast<int16_t>(state.least + weight),
                    static_cast<int16_t>(state.most + weight)};
  }
  flow_count_ = unchanged + strip.Prune(flows.subspan(unchanged, end - unchanged), cell);
  return true;
}

bool Bucket::Merge() {
  const std::span flows(flows_.data(), flow_count_);
  const size_t places = std::bit_ceil(kIndexRoom * (flows.size() + 1));
  if (!index_.Reserve(places) || !states_.Reserve(flows.size()) ||
      !meetings_.Reserve(flows.size())) {
    return false;
  }
  const int shift = std::countl_zero(uint64_t{places}) + 1;
  uint32_t* const index = index_.data();
  State* const states = states_.data();
  Meeting* const meetings = meetings_.data();
  std::fill_n(index, places, 0);
  uint32_t size = 0;
  for (uint32_t flow = 0; flow < flows.size(); ++flow) {
    // A free place reads as the state after the last, so that finding and adding take one path.
    states[size] = flows[flow];
    const Boundary boundary = flows[flow].boundary;
    size_t place = HashOf(boundary) >> shift;
    const auto number_at = [&] { return std::min(index[place] - 1, size); };
    while (!AreEqual(states[number_at()].boundary, boundary)) place = (place + 1) & (places - 1);
    const uint32_t number = number_at();
    index[place] = number + 1;
    meetings[flow - size] = {number, flow};
    size += static_cast<uint32_t>(number == size);
  }
  size_ = size;
  return true;
}

template <typename Count>
bool Bucket::AddUp() {
  auto& counts = std::get<Scratch<Count>>(counts_);
  const Count* const ones = &kOnesFromMiddle<Count>[kMargin];
  const auto ways = [&](const State& state, ptrdiff_t size) {
    const Count mask = ones[size - state.least] & ~ones[size - state.most - 1];
    return counts[state.counts + size - state.least] & mask;
  };
  Count bits = 0;
  for (const Meeting meeting : std::span(meetings_.data(), flow_count_ - size_)) {
    if (!counts.Reserve(size_t{counts_end_} + kMargin)) return false;
    State& sum = states_[meeting.state];
    const State a = sum;
    const State b = flows_[meeting.flow];
    sum.counts = counts_end_;
    sum.least = std::min(a.least, b.least);
    sum.most = std::max(a.most, b.most);
    counts_end_ += sum.sizes();
    Count* to = &counts[sum.counts];
    for (ptrdiff_t size = sum.least; size <= sum.most; size += kAddedAtOnce) {
      std::array<Count, kAddedAtOnce> some;
#pragma GCC unroll 4
      for (int i = 0; i < kAddedAtOnce; ++i) some[i] = ways(a, size + i) + ways(b, size + i);
#pragma GCC unroll 4
      for (const Count count : some) *to++ = count;
      bits |= some[0] | some[1] | some[2] | some[3];
    }
  }
  overflowed_ |= bits > ~Count{0} >> 1;
  return true;
}

template bool Bucket::AddUp<uint64_t>();
template bool Bucket::AddUp<absl::uint128>();

}  // namespace ice::polyomino
