// Boards for tests: drawn, enumerated and random.

#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// From rows of '#' and '.'.
Board Draw(const std::vector<std::string>& rows);

// Every board of this size with this many bits. The area is at most 30.
std::vector<Board> AllBoards(int width, int height, int bits);

Board RandomBoard(int width, int height, int bits, Random& random);

// The position after `moves` random legal moves, or fewer if the bits get stuck.
Board Wander(Board board, int moves, Random& random);

// A solvable puzzle, the same each time. Quick at any size.
Puzzle WalkedPuzzle(int width, int height, int bits, int moves);

// One puzzle whose independent parts are these, set along its diagonal.
Puzzle AlongADiagonal(const std::vector<Puzzle>& parts);

// The assignment's example, solved by "3 0 W" and "1 2 N".
Puzzle ExamplePuzzle();

// These make failed expectations readable.
std::ostream& operator<<(std::ostream& out, Cell cell);
std::ostream& operator<<(std::ostream& out, Move move);
std::ostream& operator<<(std::ostream& out, const Board& board);
std::ostream& operator<<(std::ostream& out, const Puzzle& puzzle);

}  // namespace ice
