#include "common/proof/find/window_prover.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "cli/explain/explain.h"
#include "common/board/rules.h"
#include "common/proof/find/invariants.h"
#include "common/proof/find/witness_text.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

constexpr Effort kAmpleEffort = 10'000'000;

// Impossible, and beyond the cheap facts and small windows.
Puzzle SubtlePuzzle() {
  return {Draw({"#...#", ".....", "#.#.#", ".#...", "#...."}),
          Draw({"....#", "#.#..", "##...", "##...", "....."})};
}

bool Refutes(const Puzzle& puzzle, WindowOptions options) {
  WindowProver prover(puzzle, MemoryBudget::Unlimited(), options);
  return prover.Advance(kAmpleEffort) == ProofState::kRefuted;
}

bool Allows(const Pruning& pruning, const Board& start, const Board& position) {
  const auto viable = [&](const WindowTable& table) {
    size_t pattern = 0;
    for (size_t i = 0; i < table.cells.size(); ++i) {
      pattern |= size_t{position.Has(table.cells[i])} << i;
    }
    return (table.viable[pattern / 64] >> pattern % 64 & 1) != 0;
  };
  return ((start ^ position) - pruning.changeable).CountBits() == 0 &&
         std::ranges::all_of(pruning.windows, viable);
}

bool Allows(const Pruning& pruning, Slide slide) {
  return !pruning.slides || std::ranges::binary_search(*pruning.slides, slide);
}

// Every position that can be reached from a start, with the slides that lead to it.
class PositionGraph {
 public:
  explicit PositionGraph(const Board& start)
      : positions_(NaiveSolver(start).Positions()), arrivals_(positions_.size()) {
    std::map<std::vector<Cell>, size_t> indices;
    for (const Board& position : positions_) indices.emplace(position.Bits(), indices.size());
    for (size_t i = 0; i < positions_.size(); ++i) {
      for (const Move move : LegalMoves(positions_[i])) {
        Board next = positions_[i];
        const Slide slide = {move.from, *MakeMove(next, move)};
        arrivals_[indices.at(next.Bits())].emplace_back(i, slide);
      }
    }
  }

  const std::vector<Board>& positions() const { return positions_; }

  bool AllowsEveryPathTo(size_t end, const Pruning& pruning) const {
    std::vector<bool> seen(positions_.size());
    seen[end] = true;
    for (std::vector<size_t> stack = {end}; !stack.empty();) {
      const size_t position = stack.back();
      stack.pop_back();
      if (!Allows(pruning, positions_[0], positions_[position])) return false;
      for (const auto& [before, slide] : arrivals_[position]) {
        if (!Allows(pruning, slide)) return false;
        if (!seen[before]) stack.push_back(before);
        seen[before] = true;
      }
    }
    return true;
  }

 private:
  std::vector<Board> positions_;
  std::vector<std::vector<std::pair<size_t, Slide>>> arrivals_;
};

TEST(WindowProverTest, AWindowOverTheWholeBoardDecidesEveryTinyPuzzle) {
  for (const auto& [width, height] : {std::pair{3, 3}, {2, 4}, {7, 1}}) {
    for (int bits = 0; bits <= width * height; ++bits) {
      const std::vector<Board> boards = AllBoards(width, height, bits);
      for (const Board& start : boards) {
        const NaiveSolver oracle(start);
        for (const Board& end : boards) {
          ASSERT_EQ(Refutes({start, end}, {.max_cells = 12}), !oracle.FewestMoves(end))
              << start << end;
        }
      }
    }
  }
}

TEST(WindowProverTest, NoSizeOfWindowOrRegionRefutesASampleOfSolvableTinyPuzzles) {
  constexpr std::array<WindowOptions, 5> kOptions = {{{.max_cells = 1},
                                                      {.max_cells = 4},
                                                      {.max_cells = 4, .use_closure = false},
                                                      {.max_cells = 8},
                                                      {.max_cells = 12, .region_side = 3}}};
  size_t turn = 0;
  for (int bits = 2; bits < 12; ++bits) {
    for (const Board& start : AllBoards(4, 3, bits)) {
      for (const Board& end : NaiveSolver(start).Positions()) {
        if (++turn % 19 != 0) continue;
        ASSERT_FALSE(Refutes({start, end}, kOptions[turn % kOptions.size()])) << start << end;
      }
    }
  }
}

TEST(WindowProverTest, EveryPositionAndSlideOfEverySolutionSurvivesWheneverItIsPaused) {
  Random random(5);
  for (int i = 0; i < 100; ++i) {
    const int width = random.Between(2, 7);
    const int height = random.Between(3, 24 / width);
    const Board start =
        RandomBoard(width, height, random.Between(4, std::min(8, width * height)), random);
    const PositionGraph graph(start);
    const size_t end = random.Below(static_cast<int>(graph.positions().size()));
    const Puzzle puzzle = {start, graph.positions()[end]};
    WindowProver prover(puzzle, MemoryBudget::Unlimited(),
                        {.max_cells = 20, .use_closure = i % 4 != 0});
    for (ProofState state = ProofState::kWorking; state == ProofState::kWorking;) {
      state = prover.Advance(1 + prover.effort());
      ASSERT_NE(state, ProofState::kRefuted) << puzzle;
      ASSERT_TRUE(graph.AllowsEveryPathTo(end, *prover.pruning())) << puzzle;
    }
  }
}

TEST(WindowProverTest, NoWalkOnAnAwkwardBoardIsRefuted) {
  Random random(6);
  for (int i = 0; i < 72; ++i) {
    const int length = std::array{5, 9, 61, 62, 63, 64, 65, 130}[i % 8];
    const int breadth = random.Between(1, 6);
    Board start = RandomBoard(length, breadth, random.Between(2, length * breadth), random);
    if (random.Below(2) == 0) start = start.Transposed();
    const Puzzle puzzle = {start, Wander(start, random.Between(1, 30), random)};
    const int region_side = i % 3 == 0 ? random.Between(3, 9) : 62;
    ASSERT_FALSE(Refutes(puzzle, {.max_cells = 8, .region_side = region_side})) << puzzle;
  }
}

TEST(WindowProverTest, LargerWindowsProveMore) {
  const Puzzle puzzle = SubtlePuzzle();
  EXPECT_EQ(NaiveSolver(puzzle.start).FewestMoves(puzzle.end), std::nullopt);
  EXPECT_FALSE(RefuteCheaply(puzzle));
  EXPECT_FALSE(Refutes(puzzle, {.max_cells = 4, .use_closure = false}));
  EXPECT_TRUE(Refutes(puzzle, {.use_closure = false}));
}

TEST(WindowProverTest, SlidesThatOnlySupplyOneAnotherAreDeleted) {
  // Backward from the end, only the middle row and column ever hold a pair.
  const Puzzle puzzle = {
      Draw({"#..#..#", ".......", ".......", "#..#..#", ".......", ".......", "#..#..#"}),
      Draw({".......", "...#...", "...#...", ".#####.", "...#...", "...#...", "......."})};
  EXPECT_FALSE(Refutes(puzzle, {.max_cells = 1, .use_closure = false}));
  EXPECT_TRUE(Refutes(puzzle, {.max_cells = 1}));
}

TEST(WindowProverTest, PausesChangeNothing) {
  const Puzzle puzzle = SubtlePuzzle();
  WindowProver steady(puzzle, MemoryBudget::Unlimited());
  WindowProver paused(puzzle, MemoryBudget::Unlimited());
  EXPECT_EQ(steady.Advance(kAmpleEffort), ProofState::kRefuted);
  while (paused.Advance(1) == ProofState::kWorking) {
  }
  EXPECT_EQ(paused.effort(), steady.effort());
  EXPECT_EQ(FormatRefutation(paused.refutation()), FormatRefutation(steady.refutation()));
}

TEST(WindowProverTest, NamesTheCellsOfAProofInACornerOfABigBoard) {
  Random random(7);
  Puzzle puzzle = {.start = RandomBoard(300, 200, 30'000, random), .end = {}};
  puzzle.start.Clear({299, 199});
  puzzle.end = Wander(puzzle.start, 2, random);
  puzzle.end.Set({299, 199});
  WindowProver prover(puzzle, MemoryBudget::Unlimited());
  ASSERT_EQ(prover.Advance(kAmpleEffort), ProofState::kRefuted);
  EXPECT_THAT(ReasonFor(prover.refutation()).cells, testing::Contains(Cell{299, 199}));
  EXPECT_THAT(ReasonFor(prover.refutation()).text, testing::HasSubstr("the marked cells"));
}

TEST(WindowProverTest, PublishesWhatItLearns) {
  const Puzzle puzzle = ExamplePuzzle();
  WindowProver prover(puzzle, MemoryBudget::Unlimited());
  EXPECT_EQ(prover.pruning_version(), 0);
  EXPECT_EQ(prover.pruning()->changeable, CheapPruning(puzzle).changeable);
  EXPECT_EQ(prover.Advance(kAmpleEffort), ProofState::kExhausted);
  EXPECT_GT(prover.pruning_version(), 0);
  EXPECT_THAT(prover.pruning()->slides, testing::Optional(testing::ElementsAre(
                                            Slide{{1, 2}, {1, 1}}, Slide{{3, 0}, {1, 0}})));
}

TEST(WindowProverTest, StopsAtTheWindowsThatFitItsMemory) {
  const Puzzle puzzle = ExamplePuzzle();
  MemoryBudget budget(100'000);
  WindowProver prover(puzzle, budget);
  EXPECT_EQ(prover.Advance(kAmpleEffort), ProofState::kOutOfMemory);
  EXPECT_THAT(prover.Describe(), testing::HasSubstr("up to 16 cells"));
}

TEST(WindowProverTest, ProvesNothingWithoutMemory) {
  const Puzzle puzzle = SubtlePuzzle();
  for (const size_t bytes : {0, 1000}) {
    MemoryBudget budget(bytes);
    EXPECT_EQ(WindowProver(puzzle, budget).Advance(kAmpleEffort), ProofState::kOutOfMemory);
    EXPECT_EQ(budget.used(), 0);
  }
}

}  // namespace
}  // namespace ice
