#include "common/proof/find/pattern_explorer.h"

#include <array>
#include <bit>

namespace ice {
namespace {

// A pattern's first six cells choose a bit of a word, and the others choose the word.
constexpr int kLowCells = 6;
constexpr Pattern kLowMask = 63;

// What setting up a step costs, as a number of visited words.
constexpr int kWordsPerTurn = 6;

// Entry s has bit p set when pattern p has every cell of s occupied, or else every one empty.
constexpr std::array<uint64_t, 64> PatternsWithAll(bool occupied) {
  std::array<uint64_t, 64> table = {};
  for (Pattern cells = 0; cells < 64; ++cells) {
    for (Pattern p = 0; p < 64; ++p) {
      if ((p & cells) == (occupied ? cells : 0)) table[cells] |= uint64_t{1} << p;
    }
  }
  return table;
}
constexpr auto kAllOccupied = PatternsWithAll(true);
constexpr auto kAllEmpty = PatternsWithAll(false);

// A step, prepared for whole words of a pattern set.
class WordStep {
 public:
  WordStep(PatternStep step, size_t words)
      : accepted_(kAllOccupied[step.occupied & kLowMask] &
                  kAllEmpty[(step.tested ^ step.occupied) & kLowMask]),
        rotation_(((step.occupied ^ step.flipped) - step.occupied) & kLowMask),
        source_(step.occupied >> kLowCells),
        target_((step.occupied ^ step.flipped) >> kLowCells),
        free_((words - 1) & ~size_t{step.tested >> kLowCells}) {}

  // Calls `visit(index, patterns)` with the successors of `set`, a word at a time, while it returns
  // true. Returns the number of calls.
  template <typename Visitor>
  int64_t ForEachSuccessor(const uint64_t* set, Visitor visit) const {
    int64_t calls = 0;
    size_t rest = 0;
    do {
      ++calls;
      if (!visit(target_ + rest, std::rotl(set[source_ + rest] & accepted_, rotation_))) break;
      rest = (rest - free_) & free_;  // The next subset of `free_`.
    } while (rest != 0);
    return calls;
  }

 private:
  uint64_t accepted_;
  int rotation_;
  size_t source_;
  size_t target_;
  size_t free_;
};

void InsertPattern(std::vector<uint64_t>& set, Pattern pattern) {
  set[pattern >> kLowCells] |= uint64_t{1} << (pattern & kLowMask);
}

}  // namespace

Pattern PatternIn(const Board& board, std::span<const Cell> window) {
  Pattern pattern = 0;
  for (size_t i = 0; i < window.size(); ++i) pattern |= Pattern{board.Has(window[i])} << i;
  return pattern;
}

void PatternExplorer::Begin(int cells, Pattern start, Pattern end,
                            std::span<const PatternStep> steps) {
  end_ = end;
  steps_.assign(steps.begin(), steps.end());
  moving_steps_.clear();
  for (const PatternStep step : steps) {
    if (step.flipped != 0) moving_steps_.push_back(step);
  }
  reached_.assign(WordsFor(cells), 0);
  viable_.assign(WordsFor(cells), 0);
  idle_steps_.clear();
  InsertPattern(reached_, start);
  phase_ = Phase::kForward;
  next_ = fruitless_turns_ = 0;
}

int64_t PatternExplorer::Advance(int64_t words) {
  for (visited_words_ = 0; !finished() && visited_words_ < words;) {
    visited_words_ += kWordsPerTurn;
    if (phase_ == Phase::kSifting) {
      Sift();
    } else if (fruitless_turns_ < moving_steps_.size()) {
      Spread();
    } else {
      EndSpreading();
    }
  }
  return visited_words_;
}

// A step cannot follow itself, so the one that just added patterns needs no further turn.
void PatternExplorer::Spread() {
  uint64_t* const reached = reached_.data();
  uint64_t* const viable = viable_.data();
  uint64_t added = 0;
  if (phase_ == Phase::kForward) {
    const WordStep step(moving_steps_[next_], reached_.size());
    visited_words_ += step.ForEachSuccessor(reached, [&](size_t i, uint64_t patterns) {
      added |= patterns & ~reached[i];
      reached[i] |= patterns;
      return true;
    });
  } else {
    const WordStep step(moving_steps_[next_].Reversed(), reached_.size());
    visited_words_ += step.ForEachSuccessor(viable, [&](size_t i, uint64_t patterns) {
      added |= patterns & reached[i] & ~viable[i];
      viable[i] |= patterns & reached[i];
      return true;
    });
  }
  fruitless_turns_ = added != 0 ? 1 : fruitless_turns_ + 1;
  if (++next_ == moving_steps_.size()) next_ = 0;
}

void PatternExplorer::EndSpreading() {
  next_ = fruitless_turns_ = 0;
  if (phase_ == Phase::kBackward) {
    phase_ = Phase::kSifting;
  } else if (reaches_end()) {
    InsertPattern(viable_, end_);
    phase_ = Phase::kBackward;
  } else {
    phase_ = Phase::kFinished;
  }
}

// A step lies on a path exactly when it leads from a viable pattern to a viable one.
void PatternExplorer::Sift() {
  if (next_ == steps_.size()) {
    phase_ = Phase::kFinished;
    return;
  }
  bool idle = true;
  const WordStep step(steps_[next_], viable_.size());
  visited_words_ += step.ForEachSuccessor(viable_.data(), [&](size_t i, uint64_t patterns) {
    idle = (patterns & viable_[i]) == 0;
    return idle;
  });
  if (idle) idle_steps_.push_back(next_);
  ++next_;
}

PatternExplorer::Reach PatternExplorer::ReachOf(PatternStep step) const {
  Reach reach;
  WordStep(step, reached_.size()).ForEachSuccessor(reached_.data(), [&](size_t i, uint64_t to) {
    reach.applies = reach.applies || to != 0;
    reach.escapes = (to & ~reached_[i]) != 0;
    return !reach.escapes;
  });
  if (!reach.applies || !reaches_end()) return reach;
  const WordStep back(step.Reversed(), viable_.size());
  back.ForEachSuccessor(viable_.data(), [&](size_t i, uint64_t from) {
    reach.rescues = (from & reached_[i] & ~viable_[i]) != 0;
    return !reach.rescues;
  });
  return reach;
}

}  // namespace ice
