#include "common/plan/shorten/move_bound.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace ice {
namespace {

// The matching is a flow from displaced bits through lines to targets, where a line is a row or a
// column. Each cell is assigned to at most one of its two lines, and each line has as many bits as
// targets. An augmenting path thus goes from line to line, and moves cells to their other line.
class LineMatcher {
 public:
  explicit LineMatcher(const Puzzle& puzzle)
      : first_(puzzle.start.height() + puzzle.start.width() + 1) {
    (puzzle.start ^ puzzle.end).ForEachBit([&](Cell cell) {
      cells_.push_back({cell.y, puzzle.start.height() + cell.x, kNone, puzzle.end.Has(cell)});
    });
    for (const Differing& cell : cells_) {
      ++first_[cell.row];
      ++first_[cell.column];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    members_.resize(2 * cells_.size());
    for (uint32_t i = 0; i < cells_.size(); ++i) {
      members_[--first_[cells_[i].row]] = members_[--first_[cells_[i].column]] = i;
    }
  }

  int64_t displaced_bits() const {
    return std::ranges::count(cells_, false, &Differing::is_target);
  }

  // A pass looks at each member of each line once. One that finds no path has searched everywhere.
  int64_t MatchMost() {
    int64_t pairs = 0;
    for (int64_t before = -1; pairs > before;) {
      before = pairs;
      next_ = next_target_ = first_;
      on_path_.assign(first_.size(), false);
      for (Differing& cell : cells_) {
        for (const int line : {cell.row, cell.column}) {
          if (cell.is_target || cell.line != kNone) break;
          if (!MakeRoomIn(line)) continue;
          cell.line = line;
          ++pairs;
        }
      }
    }
    return pairs;
  }

 private:
  static constexpr int kNone = -1;

  struct Differing {
    int row;
    int column;
    int line;  // The one that it is assigned to, if any.
    bool is_target;

    int OtherThan(int own) const { return own == row ? column : row; }
  };

  // Gives the line one more target than it has bits, and keeps every other line even.
  bool MakeRoomIn(int start) {
    std::vector<int> path = {start};
    on_path_[start] = true;
    while (!path.empty() && !TakeFreeTarget(path.back())) {
      if (const int onward = NextLineFrom(path.back()); onward != kNone) {
        path.push_back(onward);
        on_path_[onward] = true;
      } else {
        on_path_[path.back()] = false;
        path.pop_back();
      }
    }
    for (size_t i = 0; i < path.size(); ++i) {
      on_path_[path[i]] = false;
      if (i + 1 == path.size()) break;
      Differing& link = cells_[members_[next_[path[i]] - 1]];
      link.line = link.OtherThan(link.line);
    }
    return !path.empty();
  }

  bool TakeFreeTarget(int line) {
    while (next_target_[line] < first_[line + 1]) {
      Differing& cell = cells_[members_[next_target_[line]++]];
      if (!cell.is_target || cell.line != kNone) continue;
      cell.line = line;
      return true;
    }
    return false;
  }

  // A line can pass one of its bits on to another line, or take a target from another.
  int NextLineFrom(int line) {
    while (next_[line] < first_[line + 1]) {
      const Differing& cell = cells_[members_[next_[line]++]];
      const int other = cell.OtherThan(line);
      if (cell.line == (cell.is_target ? other : line) && !on_path_[other]) return other;
    }
    return kNone;
  }

  std::vector<Differing> cells_;
  std::vector<uint32_t> members_;  // The cells of each line, from its entry in `first_` on.
  std::vector<uint32_t> first_;
  std::vector<uint32_t> next_;  // How far this pass has come among each line's members.
  std::vector<uint32_t> next_target_;
  std::vector<bool> on_path_;
};

}  // namespace

int64_t MatchingBound(const Puzzle& puzzle) {
  LineMatcher matcher(puzzle);
  return 2 * matcher.displaced_bits() - matcher.MatchMost();
}

}  // namespace ice
