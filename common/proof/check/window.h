#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/board/board.h"
#include "common/proof/check/region.h"

namespace ice::check {

// A few cells of a region, seen alone: every other cell may hold whatever a slide needs. A solution
// is then also a path of the window's patterns, from the start's to the end's.
//
// A pattern is viable when it lies on such a path. Costs two bits for each pattern: 4 MiB at most.
class Window {
 public:
  static constexpr size_t kMaxCells = 24;

  // Finds the viable patterns. `cells` are distinct cells of the region, which must outlive this.
  Window(std::vector<Cell> cells, const Puzzle& puzzle, Region& region);

  // If not, no solution passes through the position.
  bool IsViable(const Board& position) const { return Has(viable_, PatternOf(position)); }

  // Deletes the slides that touch the window and lie on no path. Returns how many.
  int64_t DeleteIdleSlides();

 private:
  using Pattern = uint32_t;                  // Bit i is set when cell i holds a bit.
  using PatternSet = std::vector<uint64_t>;  // Pattern p is bit p % 64 of word p / 64.

  // A slide as the window sees it: what its `seen` cells hold before it and after it.
  struct Effect {
    Pattern seen = 0;
    Pattern before = 0;
    Pattern after = 0;

    friend auto operator<=>(const Effect&, const Effect&) = default;
  };

  static bool Has(const PatternSet& set, Pattern p) { return (set[p / 64] >> p % 64 & 1) != 0; }
  Pattern PatternOf(const Board& position) const;
  Pattern BitOf(Cell cell) const;

  template <typename Visitor>
  void ForEachSlide(Visitor visit);
  template <typename Visitor>
  static void ForEachImage(const PatternSet& set, Effect effect, Visitor visit);
  static PatternSet Reach(Pattern root, const std::vector<Effect>& effects,
                          const PatternSet& within);

  std::vector<Cell> cells_;
  Region* region_;
  std::vector<Effect> effects_;  // Sorted and distinct.
  PatternSet viable_;
};

}  // namespace ice::check
