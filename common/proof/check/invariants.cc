#include "common/proof/check/invariants.h"

#include <algorithm>
#include <vector>

#include "common/proof/check/hull.h"
#include "common/proof/check/require.h"

namespace ice::check {
namespace {

bool HasBit(const Board& board, Cell cell) { return board.Contains(cell) && board.Has(cell); }

Board CutOut(const Board& board, Rectangle box) {
  Board part(box.width, box.height);
  board.ForEachBit([&](Cell bit) {
    if (box.Contains(bit)) part.Set({bit.x - box.x, bit.y - box.y});
  });
  return part;
}

// The lengths of the runs of empty cells before, between and after the bits on a side of the board.
// No bit can enter a side, because its blocker would have to be off the board.
std::vector<int> GapsOn(Rectangle line, const Board& board) {
  const int width = board.width();
  const int height = board.height();
  Require(line == Rectangle{0, 0, width, 1} || line == Rectangle{0, height - 1, width, 1} ||
              line == Rectangle{0, 0, 1, height} || line == Rectangle{width - 1, 0, 1, height},
          "the line is not a whole side of the board");
  std::vector<int> gaps = {0};
  for (int y = line.y; y < line.y + line.height; ++y) {
    for (int x = line.x; x < line.x + line.width; ++x) {
      if (board.Has({x, y})) {
        gaps.push_back(0);
      } else {
        ++gaps.back();
      }
    }
  }
  return gaps;
}

// Whether the gaps fit into `room` whole and in order, with the first in the first and the last in
// the last. Putting each as early as it fits leaves the most room for those after it.
bool GapsFit(const std::vector<int>& gaps, std::vector<int> room) {
  if (gaps.size() == 1) return room.size() == 1;  // An empty side stays empty.
  room.front() -= gaps.front();
  room.back() -= gaps.back();
  if (room.front() < 0 || room.back() < 0) return false;
  size_t target = 0;
  for (size_t i = 1; i + 1 < gaps.size(); ++i) {
    while (target < room.size() && room[target] < gaps[i]) ++target;
    if (target == room.size()) return false;
    room[target] -= gaps[i];
  }
  return true;
}

// Whether both sides that run in `direction` are full in the end, and `bit` lies between them,
// further that way than any bit that the start has between them.
bool IsBeyondTheBrim(const Puzzle& puzzle, Cell bit, Direction direction) {
  const auto on_a_side = [&](Cell cell) {
    return IsHorizontal(direction) ? cell.y == 0 || cell.y == puzzle.end.height() - 1
                                   : cell.x == 0 || cell.x == puzzle.end.width() - 1;
  };
  const Cell unit = Step({0, 0}, direction);
  const auto way_gone = [&](Cell cell) { return cell.x * unit.x + cell.y * unit.y; };
  for (int y = 0; y < puzzle.end.height(); ++y) {
    for (Cell cell = {0, y}; cell.x < puzzle.end.width(); ++cell.x) {
      if (on_a_side(cell) && !puzzle.end.Has(cell)) return false;
      if (!on_a_side(cell) && puzzle.start.Has(cell) && way_gone(cell) >= way_gone(bit))
        return false;
    }
  }
  return !on_a_side(bit);
}

// A move ends with two bits side by side in the line that it ran along. So, going back from the
// end, a bit can only appear in a line in which two neighbouring cells can hold bits.
class Origins {
 public:
  explicit Origins(const Board& end) : end_(end), rows_(end.height()), columns_(end.width()) {
    end.ForEachBit([&](Cell bit) { OpenLinesThrough(bit); });
    while (!unvisited_.empty()) {
      const auto [first, direction] = unvisited_.back();
      unvisited_.pop_back();
      for (Cell cell = first; end.Contains(cell); cell = Step(cell, direction)) {
        OpenLinesThrough(cell);
      }
    }
  }

  bool Has(Cell cell) const {
    return end_.Contains(cell) && (rows_[cell.y] || columns_[cell.x] || end_.Has(cell));
  }

 private:
  struct Line {
    Cell first;
    Direction direction;
  };

  void OpenLinesThrough(Cell origin) {
    const auto [x, y] = origin;
    if (!rows_[y] && (Has({x - 1, y}) || Has({x + 1, y}))) {
      rows_[y] = true;
      unvisited_.push_back({{0, y}, Direction::kEast});
    }
    if (!columns_[x] && (Has({x, y - 1}) || Has({x, y + 1}))) {
      columns_[x] = true;
      unvisited_.push_back({{x, 0}, Direction::kSouth});
    }
  }

  const Board& end_;
  std::vector<bool> rows_;  // Whether each is open: all its cells are origins.
  std::vector<bool> columns_;
  std::vector<Line> unvisited_;
};

}  // namespace

// No other bit ever shares a row or a column with the box, so none enters it or blocks a bit of it.
Puzzle CutOutPart(const Puzzle& puzzle, Rectangle box) {
  if (box == BoundsOf(puzzle.start)) return puzzle;
  Require(Hull(puzzle.start).Isolates(box), "bits outside the part can come in line with it");
  return {CutOut(puzzle.start, box), CutOut(puzzle.end, box)};
}

void CheckCount(const Puzzle& puzzle, int64_t before, int64_t after) {
  Require(puzzle.start.CountBits() == before, "the start has another number of bits");
  Require(puzzle.end.CountBits() == after, "the end has another number of bits");
  Require(before != after, "the numbers of bits are equal");
}

void CheckHull(const Puzzle& puzzle, Cell bit) {
  Require(puzzle.end.Has(bit), "the end has no bit on the cell");
  Require(!Hull(puzzle.start).Has(bit), "the cell is in the hull");
}

void CheckGain(const Puzzle& puzzle, Rectangle line, int64_t before, int64_t after) {
  Require(std::ssize(GapsOn(line, puzzle.start)) == before + 1,
          "the start has another number of bits on the side");
  Require(std::ssize(GapsOn(line, puzzle.end)) == after + 1,
          "the end has another number of bits on the side");
  Require(after > before, "the side gains no bit");
}

// A slide along the side carries a whole gap past a bit, and a bit that leaves joins two gaps. So
// gaps keep their order and never split, and the outermost two never move.
void CheckGaps(const Puzzle& puzzle, Rectangle line) {
  Require(!GapsFit(GapsOn(line, puzzle.start), GapsOn(line, puzzle.end)), "the gaps fit");
}

// The sides never change, so a bit that slides along them stops behind another that is between
// them.
void CheckBrim(const Puzzle& puzzle, Cell bit) {
  Require(puzzle.end.Has(bit), "the end has no bit on the cell");
  const auto is_beyond = [&](Direction way) { return IsBeyondTheBrim(puzzle, bit, way); };
  Require(std::ranges::any_of(kDirections, is_beyond), "the cell is beyond no brim");
}

// The last move leaves its bit against a blocker. The cell behind it is empty, and has just held
// it.
void CheckLastMove(const Puzzle& puzzle) {
  Require(puzzle.start != puzzle.end, "no move is needed");
  const Hull hull(puzzle.start);
  puzzle.end.ForEachBit([&](Cell bit) {
    for (const Direction direction : kDirections) {
      const Cell behind = Step(bit, Opposite(direction));
      const bool came_through = hull.Has(behind) && !puzzle.end.Has(behind);
      Require(!(came_through && HasBit(puzzle.end, Step(bit, direction))), "a move can be last");
    }
  });
}

void CheckOrigins(const Puzzle& puzzle, Cell bit) {
  Require(puzzle.start.Has(bit), "the start has no bit on the cell");
  Require(!Origins(puzzle.end).Has(bit), "the cell is an origin of the end");
}

}  // namespace ice::check
