#include "common/polyomino/matrix/layer.h"

#include <algorithm>
#include <bit>

namespace ice::polyomino {
namespace {

// Places in the index for each flow, at least. Fewer make probes longer.
constexpr size_t kIndexRoom = 4;

constexpr size_t kFirstCapacity = 64;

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

// Fills `flows`, which has room for two for each state, with what the states become. Each keeps the
// counts of its source. Returns how many there are.
//
// Separate passes have fewer branches that depend on the states than one loop would.
size_t Decide(std::span<const State> states, const Strip& strip, const Site site,
              std::span<State> flows) {
  size_t unchanged = 0;
  size_t first_changed = flows.size();
  for (const State& state : states) {
    const bool has_square = state.boundary.Has(site.slot);
    flows[unchanged] = state;
    flows[first_changed - 1] = state;
    unchanged += static_cast<size_t>(!has_square);
    first_changed -= static_cast<size_t>(has_square);
  }
  size_t end = unchanged;
  for (const State& state : flows.subspan(first_changed)) {
    flows[end] = state;
    end += static_cast<size_t>(flows[end].boundary.Vacate(site.slot));
  }
  for (const State& state : site.weight > 0 ? states : std::span<const State>()) {
    State& taken = flows[end++] = state;
    taken.boundary.Take(site.slot);
    taken.boundary.walls |= site.walls;
    taken.least += site.weight;
    taken.most += site.weight;
  }
  return unchanged + strip.Prune(flows.subspan(unchanged, end - unchanged), site);
}

}  // namespace

template <typename Count>
template <typename T>
bool Layer<Count>::Enlarge(std::vector<T>& vector, size_t size) {
  const size_t old = vector.capacity();
  size = std::max({size, old + old / 2, kFirstCapacity});
  if (size > UINT32_MAX || !claim_.Grow(size * sizeof(T))) return false;
  vector.reserve(size);
  claim_.Shrink(old * sizeof(T));
  return true;
}

template <typename Count>
bool Layer<Count>::Add(State state, std::span<const Count> counts) {
  if (!Reserve(states_, states_.size() + 1) || !Reserve(counts_, counts_.size() + counts.size())) {
    return false;
  }
  state.counts = counts_.size();
  states_.push_back(state);
  for (const Count count : counts) counts_.push_back(count);  // Too few to be worth a memmove.
  return true;
}

template <typename Count>
bool Layer<Count>::Step(const Layer& source, const Strip& strip, const Site& site) {
  const size_t most_flows = 2 * source.states_.size();
  if (!Reserve(flows_, most_flows) || !Reserve(targets_, most_flows)) return false;
  flows_.resize(std::max(flows_.size(), most_flows));
  targets_.resize(flows_.size());
  const std::span flows = std::span(flows_).first(Decide(source.states_, strip, site, flows_));
  return Merge(flows) && AddUp(source, flows);
}

template <typename Count>
bool Layer<Count>::Merge(std::span<const State> flows) {
  const size_t places = std::bit_ceil(kIndexRoom * (flows.size() + 1));
  states_.clear();
  if (!Reserve(index_, places) || !Reserve(states_, flows.size() + 1)) return false;
  index_.assign(places, 0);
  states_.resize(flows.size() + 1);
  const int shift = std::countl_zero(uint64_t{places}) + 1;
  uint32_t* const index = index_.data();
  uint32_t* target = targets_.data();
  State* const states = states_.data();
  uint32_t size = 0;
  for (const State& flow : flows) {
    // A free place reads as the state after the last, so that finding and adding take one path.
    states[size] = flow;
    size_t place = HashOf(flow.boundary) >> shift;
    const auto number_at = [&] { return std::min(index[place] - 1, size); };
    while (!AreEqual(states[number_at()].boundary, flow.boundary))
      place = (place + 1) & (places - 1);
    const uint32_t number = number_at();
    index[place] = number + 1;
    size += static_cast<uint32_t>(number == size);
    states[number].least = std::min(states[number].least, flow.least);
    states[number].most = std::max(states[number].most, flow.most);
    *target++ = number;
  }
  states_.resize(size);
  return true;
}

template <typename Count>
bool Layer<Count>::AddUp(const Layer& source, std::span<const State> flows) {
  size_t total = 0;
  for (State& state : states_) {
    state.counts = total;
    total += state.most - state.least + 1;
  }
  counts_.clear();
  if (!Reserve(counts_, total)) return false;
  counts_.resize(total);
  for (size_t i = 0; i < flows.size(); ++i) {
    const State& state = states_[targets_[i]];
    Count* sum = &counts_[state.counts + flows[i].least - state.least];
    for (const Count count : source.CountsOf(flows[i])) *sum++ += count;
  }
  return true;
}

template class Layer<uint64_t>;
template class Layer<absl::uint128>;

}  // namespace ice::polyomino
