#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/plan/shorten/patch.h"

namespace ice {

// Nothing if a move is illegal.
std::optional<Slides> SlidesOf(const Board& start, const Moves& moves);
Moves MovesOf(const Slides& slides);

// Reorders slides that share no cell, so that the list works its way across the board in a random
// direction. If it is then cut into `pieces` stretches, each stays in an area of its own and holds
// most of what happens there. A list or a board too large to do that quickly stays as it is.
void OrderByPlace(const Board& start, int64_t pieces, Random& random, Slides& slides);

// Cuts a solution into patches, one at a time, and joins what comes back. Each cutter cuts in other
// places, so that no two slides are kept apart for good.
//
// Costs two copies of the slides and a byte for each cell, or five while it is being made.
// Not thread-safe.
class PatchCutter {
 public:
  // Smaller patches lose too many exchanges at their edges.
  static constexpr int64_t kFewestPatchSlides = 250;

  struct Cut {
    size_t number = 0;
    Patch patch;
  };

  // There will be a patch for each of `threads`, if the solution is long enough for that to pay.
  PatchCutter(Board start, Slides slides, int threads, uint64_t seed);

  bool has_next() const { return next_ < slides_.size(); }
  Cut Next();

  // Puts other slides in the place of a patch's.
  void Replace(size_t number, Slides slides);

  // Whether every patch has been cut and replaced.
  bool finished() const { return !has_next() && unreturned_ == 0; }

  // The whole solution, with the replacements so far.
  Slides Whole() const;

 private:
  struct Stretch {
    size_t begin = 0;
    size_t end = 0;
    Cell corner;
    std::optional<Slides> replacement = std::nullopt;
  };

  // Takes as many slides as fit in a patch, and returns the box around them.
  Rectangle TakeSlides(size_t most_slides, int most_depth);
  uint8_t& DepthAt(Cell cell) { return depths_[size_t{1} * cell.y * position_.width() + cell.x]; }

  Board position_;  // After the slides before `next_`.
  Slides slides_;
  Random random_;
  size_t slides_per_patch_ = 0;
  size_t next_ = 0;
  size_t unreturned_ = 0;
  std::vector<Stretch> stretches_;
  std::vector<uint8_t> depths_;  // Scratch, and zero between calls.
};

}  // namespace ice
