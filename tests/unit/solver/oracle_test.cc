// Every choice of engine, compared with the naive solver.

#include <atomic>
#include <string>

#include "common/board/rules.h"
#include "common/solver/solver.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"
#include "tests/support/naive_solver.h"

namespace ice {
namespace {

struct Contender {
  std::string name;
  std::string engines = "auto";
  bool shortest = false;
  int threads = 1;
  bool finds_moves = true;
  bool proves = true;
};

std::ostream& operator<<(std::ostream& out, const Contender& contender) {
  return out << contender.name;
}

class AgainstTheOracle : public testing::TestWithParam<Contender> {
 protected:
  static void Compare(const Puzzle& puzzle, std::optional<int> fewest_moves) {
    const Contender& contender = GetParam();
    const bool must_decide = fewest_moves ? contender.finds_moves : contender.proves;
    const Verdict verdict = must_decide ? SolveWithin(puzzle, kAllTurns) : SolveWithin(puzzle, 2);
    if (const auto* solved = std::get_if<Solved>(&verdict)) {
      ASSERT_TRUE(Replay(puzzle, solved->moves).ok()) << puzzle;
      ASSERT_TRUE(!contender.shortest || fewest_moves == std::ssize(solved->moves)) << puzzle;
    } else if (const auto* gave_up = std::get_if<GaveUp>(&verdict)) {
      ASSERT_FALSE(must_decide || absl::IsInternal(gave_up->why)) << puzzle << gave_up->why;
    } else {
      ASSERT_FALSE(fewest_moves) << puzzle;
    }
  }

 private:
  static constexpr int kAllTurns = 1'000'000;

  static Verdict SolveWithin(const Puzzle& puzzle, int turns) {
    const Contender& contender = GetParam();
    const std::stop_source stop;
    std::atomic<int> turns_left = turns;
    SolveOptions options = {.engines = *ParseEngines(contender.engines),
                            .shortest = contender.shortest};
    options.run_turn = [&](absl::FunctionRef<void()> turn) {
      turn();
      if (--turns_left == 0) stop.request_stop();
    };
    return Solve(puzzle, options, {.threads = contender.threads, .stop = stop.get_token()}).verdict;
  }
};

TEST_P(AgainstTheOracle, OnEveryPairOfTinyBoards) {
  for (const auto& [width, height, bits] :
       {std::array{3, 3, 3}, {3, 3, 4}, {3, 3, 5}, {4, 2, 4}, {1, 7, 3}}) {
    const std::vector<Board> boards = AllBoards(width, height, bits);
    for (const Board& start : boards) {
      const NaiveSolver oracle(start);
      for (const Board& end : boards) {
        ASSERT_NO_FATAL_FAILURE(Compare({start, end}, oracle.FewestMoves(end)));
      }
    }
  }
}

TEST_P(AgainstTheOracle, OnWalksAndNearMissesOfAwkwardShapes) {
  Random random(1);
  for (const auto& [width, height, bits] :
       {std::array{5, 4, 7}, {4, 4, 10}, {66, 2, 7}, {2, 9, 7}, {7, 7, 6}, {3, 70, 6}}) {
    for (int trial = 0; trial < 15; ++trial) {
      const Board start = RandomBoard(width, height, bits, random);
      const NaiveSolver oracle(start);
      Board end = Wander(start, 12, random);
      for (int misses = 0; misses < 3; ++misses) {
        ASSERT_NO_FATAL_FAILURE(Compare({start, end}, oracle.FewestMoves(end)));
        const Cell bit = end.Bits()[random.Below(bits)];
        const Cell beside = Step(bit, kDirections[random.Below(4)]);
        if (!end.Contains(beside) || end.Has(beside)) continue;
        end.Clear(bit);
        end.Set(beside);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Solve, AgainstTheOracle,
    testing::Values(
        Contender{.name = "Auto"}, Contender{.name = "AutoOnThreads", .threads = 3},
        Contender{.name = "Shortest", .shortest = true},
        Contender{.name = "Search", .engines = "search"},
        Contender{.name = "Anneal", .engines = "anneal", .proves = false},
        Contender{.name = "Route", .engines = "route", .proves = false},
        Contender{.name = "Journey", .engines = "journey", .finds_moves = false, .proves = false},
        Contender{.name = "Build", .engines = "build", .finds_moves = false, .proves = false},
        Contender{.name = "Sat", .engines = "sat", .proves = false},
        Contender{.name = "Prove", .engines = "prove", .finds_moves = false, .proves = false}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace ice
