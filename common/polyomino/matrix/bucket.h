// Some hundreds of states, unpacked, and the step that takes them past one cell.

#pragma once

#include <cstdint>
#include <span>
#include <tuple>

#include "absl/numeric/int128.h"
#include "common/polyomino/matrix/scratch.h"
#include "common/polyomino/matrix/strip.h"

namespace ice::polyomino {

// Costs about 400 bytes a state, so it is meant to be small and to be used again and again. The
// methods that return bool return false when the budget is too small. Not thread-safe.
//
// From one Reset() to the next, Count is either uint64_t, which is quicker but may overflow, or
// absl::uint128, which holds any count.
class Bucket {
 public:
  // AddUp() reads this far on either side of a state's counts.
  static constexpr int kMargin = kMaxCountedSize + 4;

  explicit Bucket(MemoryBudget& budget)
      : states_(budget),
        counts_(budget, budget),
        flows_(budget),
        index_(budget),
        meetings_(budget) {}

  std::span<const State> states() const { return {states_.data(), size_}; }

  template <typename Count>
  std::span<const Count> CountsOf(const State& state) const {
    return {&std::get<Scratch<Count>>(counts_)[state.counts], state.sizes()};
  }

  // Whether a count has reached its type's top bit, so that later ones may be wrong.
  bool overflowed() const { return overflowed_; }

  // Empties the bucket, and makes room for that many states and counts.
  template <typename Count>
  [[nodiscard]] bool Reset(size_t states, size_t counts) {
    size_ = 0;
    counts_end_ = kMargin;
    overflowed_ = false;
    return states_.Reserve(states) && std::get<Scratch<Count>>(counts_).Reserve(kMargin + counts);
  }

  // Returns where to write the state's counts, whose top bits must be clear. The bucket may have
  // its boundary already.
  template <typename Count>
  Count* Add(State state) {
    state.counts = counts_end_;
    states_[size_++] = state;
    counts_end_ += state.sizes();
    return &std::get<Scratch<Count>>(counts_)[state.counts];
  }

  // Replaces the states with what they lead to when `cell` is decided, each boundary
  // once.
  template <typename Count>
  [[nodiscard]] bool Step(const Strip& strip, const StripCell& cell) {
    return Decide(strip, cell) && Merge() && AddUp<Count>();
  }

 private:
  // A flow that has the boundary of an earlier one, which has become a state.
  struct Meeting {
    uint32_t state;
    uint32_t flow;
  };

  // Turns each state into up to two *flows*: one with a square in the cell, and one without.
  bool Decide(const Strip& strip, const StripCell& cell);

  // Turns the flows into states and meetings.
  bool Merge();

  // Adds each meeting's flow to its state.
  template <typename Count>
  bool AddUp();

  Scratch<State> states_;
  size_t size_ = 0;

  // Counts are never changed, so a state shares those of its source until it meets another.
  std::tuple<Scratch<uint64_t>, Scratch<absl::uint128>> counts_;
  uint32_t counts_end_ = kMargin;
  bool overflowed_ = false;

  Scratch<State> flows_;
  size_t flow_count_ = 0;
  Scratch<uint32_t> index_;  // A hash table of places in states_, plus 1.
  Scratch<Meeting> meetings_;
};

}  // namespace ice::polyomino
