#include "tests/support/search_cases.h"

#include "common/proof/find/invariants.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {

Board BoardWithThousandsOfPositions() {
  return Draw({"#..#..", ".#..##", "..#.##", ".#....", "#.....", "......"});
}

Board BoardWithTensOfThousandsOfPositions() {
  return Draw({".#..#", "..##.", "....#", ".#...", ".#.##"});
}

Board BoardWithAMillionPositions() {
  return Draw({".#..#.", "...#.#", "...#..", "..#..#", ".#....", "....##"});
}

Puzzle PuzzleBeyondSearch() {
  Random random(1);
  const Board start = RandomBoard(16, 16, 90, random);
  return {start, Wander(start, 400, random)};
}

std::vector<SearchCase> MakeSearchCases(int count, Random& random) {
  const Board origin = BoardWithThousandsOfPositions();
  std::vector<SearchCase> cases;
  while (std::ssize(cases) < count) {
    const Puzzle puzzle = {Wander(origin, 2, random), Wander(origin, 12, random)};
    if (puzzle.start == puzzle.end || RefuteCheaply(puzzle)) continue;
    const std::optional<int> fewest = NaiveSolver(puzzle.start).FewestMoves(puzzle.end);
    if (fewest.has_value() == (cases.size() % 2 == 0)) cases.push_back({puzzle, fewest});
  }
  return cases;
}

}  // namespace ice
