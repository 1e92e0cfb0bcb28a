#include "tests/support/boards.h"

#include <bit>

#include "common/board/random_puzzle.h"
#include "common/board/rules.h"

namespace ice {

Board Draw(const std::vector<std::string>& rows) {
  Board board(static_cast<int>(rows.front().size()), static_cast<int>(rows.size()));
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) {
      if (rows[y].at(x) == '#') board.Set({x, y});
    }
  }
  return board;
}

std::vector<Board> AllBoards(int width, int height, int bits) {
  std::vector<Board> boards;
  for (unsigned pattern = 0; pattern < 1U << (width * height); ++pattern) {
    if (std::popcount(pattern) != bits) continue;
    Board& board = boards.emplace_back(width, height);
    for (int y = 0; y < height; ++y) board.Row(y)[0] = pattern >> (y * width) & ((1U << width) - 1);
  }
  return boards;
}

Board RandomBoard(int width, int height, int bits, Random& random) {
  Board board(width, height);
  while (bits > 0) {
    const Cell cell = {random.Below(width), random.Below(height)};
    if (!board.Has(cell)) --bits;
    board.Set(cell);
  }
  return board;
}

Board Wander(Board board, int moves, Random& random) {
  for (; moves > 0; --moves) {
    const Moves legal = LegalMoves(board);
    if (legal.empty()) break;
    MakeMove(board, legal[random.Below(static_cast<int>(legal.size()))]);
  }
  return board;
}

Puzzle WalkedPuzzle(int width, int height, int bits, int moves) {
  Random random(1);
  const Board start = ScatterBits(width, height, bits, random);
  Board end = start;
  WalkRandomly(end, moves, random);
  return {start, end};
}

Puzzle AlongADiagonal(const std::vector<Puzzle>& parts) {
  Cell far;
  for (const Puzzle& part : parts) far = {far.x + part.start.width(), far.y + part.start.height()};
  Puzzle whole = {Board(far.x, far.y), Board(far.x, far.y)};
  Cell origin;
  for (const Puzzle& part : parts) {
    part.start.ForEachBit([&](Cell bit) { whole.start.Set({origin.x + bit.x, origin.y + bit.y}); });
    part.end.ForEachBit([&](Cell bit) { whole.end.Set({origin.x + bit.x, origin.y + bit.y}); });
    origin = {origin.x + part.start.width(), origin.y + part.start.height()};
  }
  return whole;
}

Puzzle ExamplePuzzle() {
  return {Draw({"#..#.",  //
                "....#",  //
                ".#..."}),
          Draw({"##...",  //
                ".#..#",  //
                "....."})};
}

std::ostream& operator<<(std::ostream& out, Cell cell) {
  return out << '(' << cell.x << ", " << cell.y << ')';
}

std::ostream& operator<<(std::ostream& out, Move move) { return out << FormatMove(move); }

std::ostream& operator<<(std::ostream& out, const Board& board) {
  for (int y = 0; y < board.height(); ++y) {
    out << '\n';
    for (int x = 0; x < board.width(); ++x) out << (board.Has({x, y}) ? '#' : '.');
  }
  return out << '\n';
}

std::ostream& operator<<(std::ostream& out, const Puzzle& puzzle) {
  return out << "from" << puzzle.start << "to" << puzzle.end;
}

}  // namespace ice
