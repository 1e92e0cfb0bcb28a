// Boundaries with their counts, and the step that takes them past one cell.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/numeric/int128.h"
#include "common/base/memory_budget.h"
#include "common/polyomino/matrix/strip.h"

namespace ice::polyomino {

// States, of which some may have the same boundary. Most can afford only a size or two, so each
// takes 24 bytes and a few counts. Not thread-safe.
//
// A Count wraps. That does no harm as long as it holds the number of whole pieces.
template <typename Count>
class Layer {
 public:
  explicit Layer(MemoryBudget& budget) : claim_(budget) {}

  std::span<const State> states() const { return states_; }

  std::span<const Count> CountsOf(const State& state) const {
    return std::span(counts_).subspan(state.counts, state.most - state.least + 1);
  }

  // These return false when the budget is too small.
  [[nodiscard]] bool Add(State state, std::span<const Count> counts);

  // Becomes what `source` leads to when the cell at `site` is decided, with each boundary once.
  [[nodiscard]] bool Step(const Layer& source, const Strip& strip, const Site& site);

 private:
  template <typename T>
  bool Reserve(std::vector<T>& vector, size_t size) {
    return size <= vector.capacity() || Enlarge(vector, size);
  }

  template <typename T>
  bool Enlarge(std::vector<T>& vector, size_t size);

  bool Merge(std::span<const State> flows);
  bool AddUp(const Layer& source, std::span<const State> flows);

  MemoryClaim claim_;
  std::vector<State> states_;
  std::vector<Count> counts_;

  // For Step().
  std::vector<uint32_t> index_;    // A hash table of places in states_, plus 1.
  std::vector<State> flows_;       // What the source's states become, with the source's counts.
  std::vector<uint32_t> targets_;  // The place in states_ of each flow.
};

extern template class Layer<uint64_t>;
extern template class Layer<absl::uint128>;

}  // namespace ice::polyomino
