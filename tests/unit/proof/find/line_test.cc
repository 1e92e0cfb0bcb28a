#include "common/proof/find/line.h"

#include <gtest/gtest.h>

#include <optional>
#include <variant>

#include "common/board/rules.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

// Nothing when the line is refuted.
std::optional<int> LengthOfLineSolution(const Puzzle& puzzle) {
  MemoryClaim claim(MemoryBudget::Unlimited());
  const std::variant<Moves, Refutation> answer = SolveLine(puzzle, 1, claim).value();
  const Moves* moves = std::get_if<Moves>(&answer);
  if (moves == nullptr) return std::nullopt;
  EXPECT_EQ(Replay(puzzle, *moves), absl::OkStatus()) << puzzle;
  return moves->size();
}

TEST(LineTest, FindsTheFewestMovesOrRefutesEveryShortRowAndColumn) {
  constexpr int kLength = 9;
  for (int bits = 0; bits <= kLength; ++bits) {
    for (const auto& boards : {AllBoards(kLength, 1, bits), AllBoards(1, kLength, bits)}) {
      for (const Board& start : boards) {
        const NaiveSolver oracle(start);
        for (const Board& end : boards) {
          ASSERT_EQ(LengthOfLineSolution({start, end}), oracle.FewestMoves(end)) << start << end;
        }
      }
    }
  }
}

TEST(LineTest, RefutesDifferentBitCounts) {
  EXPECT_EQ(LengthOfLineSolution({Draw({"#.#.#"}), Draw({"##..."})}), std::nullopt);
}

TEST(LineTest, GivesUpOnAnAnswerTooLongForTheMemory) {
  const Puzzle puzzle = {Draw({"#.#.#.#####"}), Draw({"#####.#.#.#"})};
  EXPECT_EQ(LengthOfLineSolution(puzzle), 12);
  MemoryBudget for_one_answer(1000);
  MemoryClaim claim(for_one_answer);
  EXPECT_TRUE(absl::IsResourceExhausted(SolveLine(puzzle, 2, claim).status()));
  EXPECT_TRUE(SolveLine(puzzle, 1, claim).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(SolveLine(puzzle, 1, claim).status()));
}

}  // namespace
}  // namespace ice
