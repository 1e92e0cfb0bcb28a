#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/board/board.h"

namespace ice {

// Which cells of a window hold a bit: cell i is bit i.
using Pattern = uint32_t;

Pattern PatternIn(const Board& board, std::span<const Cell> window);

// A slide as a window sees it.
struct PatternStep {
  Pattern tested = 0;    // The cells that it depends on.
  Pattern occupied = 0;  // Those of them that must hold a bit. The others must be empty.
  Pattern flipped = 0;   // Those of them that it changes. May be none.

  PatternStep Reversed() const { return {tested, occupied ^ flipped, flipped}; }
};

// Finds the patterns and steps that lie on a path between two patterns of a window.
//
// A set of patterns is a bitset, and a step moves 64 patterns at a time. The steps take turns until
// none adds anything: first forward from the start, then backward from the end within what was
// reached. Costs two bits per pattern, and can pause after any step.
class PatternExplorer {
 public:
  static size_t BytesFor(int cells) { return 2 * WordsFor(cells) * sizeof(uint64_t); }

  void Begin(int cells, Pattern start, Pattern end, std::span<const PatternStep> steps);

  // Works until it is finished or has visited about `words` words, and returns how many it has.
  int64_t Advance(int64_t words);
  bool finished() const { return phase_ == Phase::kFinished; }

  // The rest is only meaningful once finished.
  bool reaches_end() const { return (reached_[end_ / 64] >> end_ % 64 & 1) != 0; }

  // The indices of the steps that lie on no path.
  const std::vector<size_t>& idle_steps() const { return idle_steps_; }

  // The patterns on a path: pattern p is bit p % 64 of word p / 64.
  const std::vector<uint64_t>& viable() const { return viable_; }

  // What a step would do, whether or not it is one of this exploration's.
  struct Reach {
    bool applies = false;  // To a pattern that was reached.
    bool escapes = false;  // It leads from there to one that was not.
    bool rescues = false;  // It leads from one that is not viable to one that is.
  };
  Reach ReachOf(PatternStep step) const;

 private:
  enum class Phase : uint8_t { kForward, kBackward, kSifting, kFinished };

  static size_t WordsFor(int cells) { return size_t{1} << (cells > 6 ? cells - 6 : 0); }

  void Spread();
  void EndSpreading();
  void Sift();

  Phase phase_ = Phase::kFinished;
  Pattern end_ = 0;
  std::vector<PatternStep> steps_;
  std::vector<PatternStep> moving_steps_;  // Those that flip a cell.
  size_t next_ = 0;
  size_t fruitless_turns_ = 0;
  int64_t visited_words_ = 0;

  std::vector<uint64_t> reached_;
  std::vector<uint64_t> viable_;
  std::vector<size_t> idle_steps_;
};

}  // namespace ice
