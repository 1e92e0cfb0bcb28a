// check_origins START END
//
// A second opinion on a proof by origins, for puzzles far beyond the naive solver. It links none of
// the provers. Draws the origins, and ends with status 0 when a bit of the start lies outside them.

#include <iostream>

#include "common/board/board_file.h"
#include "tests/support/boards.h"
#include "tests/support/naive_origins.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: check_origins START END\n";
    return 2;
  }
  const absl::StatusOr<ice::Puzzle> puzzle = ice::ReadPuzzle(argv[1], argv[2]);
  if (!puzzle.ok()) {
    std::cerr << puzzle.status().message() << '\n';
    return 2;
  }
  const ice::Board origins = ice::NaiveOrigins(puzzle->end);
  const int64_t outside = (puzzle->start - origins).CountBits();
  std::cout << origins << "\nBits of the start outside these cells: " << outside << '\n'
            << (outside > 0 ? "IMPOSSIBLE\n" : "That proves nothing.\n");
  return outside > 0 ? 0 : 1;
}
