#include "cli/gui/advisor.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <utility>

#include "absl/time/clock.h"
#include "cli/gui/game.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

constexpr Move kFirstMove = {{3, 0}, Direction::kWest};
constexpr Move kSecondMove = {{1, 2}, Direction::kNorth};
constexpr Move kFatalMove = {{0, 0}, Direction::kEast};

class AdvisorTest : public ::testing::Test {
 protected:
  void Play(Move move) { ASSERT_TRUE(game_.Play(move).ok()); }

  // The outlook once the solver, if it is asked, has answered with `verdict`.
  Outlook Given(Verdict verdict) {
    verdict_ = std::move(verdict);
    hesitating_ = false;
    for (;; absl::SleepFor(absl::Milliseconds(1))) {
      Outlook outlook = advisor_.Consult(game_.shown());
      if (!std::holds_alternative<Thinking>(outlook)) return outlook;
    }
  }

  Verdict FakeSolve(const Puzzle& puzzle, const std::stop_token& stop) {
    ++questions_;
    asked_about_ = puzzle.start;
    while (hesitating_) {
      if (stop.stop_requested()) return GaveUp{absl::CancelledError("stopped")};
      std::this_thread::yield();
    }
    return verdict_;
  }

  Verdict verdict_;
  std::atomic<bool> hesitating_ = true;
  std::atomic<int> questions_ = 0;
  std::atomic<int> patience_ = 0;
  Board asked_about_;
  Game game_{ExamplePuzzle(), [](absl::string_view) { return absl::OkStatus(); }};
  Advisor advisor_{[this](const Puzzle& puzzle, int patience, std::stop_token stop) {
    patience_ = patience;
    return FakeSolve(puzzle, stop);
  }};
};

TEST_F(AdvisorTest, FollowsOneSolutionWithoutAskingAgain) {
  EXPECT_EQ(std::get<Winnable>(Given(Solved{{kFirstMove, kSecondMove}})).next, kFirstMove);
  Play(kFirstMove);
  const auto outlook = std::get<Winnable>(advisor_.Consult(game_.shown()));
  EXPECT_EQ(outlook.next, kSecondMove);
  EXPECT_EQ(outlook.moves_left, 1);
  Play(kSecondMove);
  EXPECT_EQ(std::get<Winnable>(advisor_.Consult(game_.shown())).next, std::nullopt);
  EXPECT_EQ(questions_, 1);
}

TEST_F(AdvisorTest, ASolutionThatItIsToldSparesTheSolver) {
  advisor_.Learn({kFirstMove, kSecondMove});
  Play(kFirstMove);
  EXPECT_EQ(std::get<Winnable>(advisor_.Consult(game_.shown())).next, kSecondMove);
  EXPECT_EQ(advisor_.MovesLeft(game_.shown()), Moves{kSecondMove});
  EXPECT_EQ(questions_, 0);
}

TEST_F(AdvisorTest, ASolutionAlsoServesThePositionsBeforeIt) {
  Play(kFirstMove);
  Given(Solved{{kSecondMove}});
  EXPECT_EQ(asked_about_, game_.shown().position());
  ASSERT_TRUE(game_.Undo().ok());
  EXPECT_EQ(std::get<Winnable>(advisor_.Consult(game_.shown())).moves_left, 2);
}

TEST_F(AdvisorTest, AProofServesThePositionsAfterIt) {
  Given(Impossible{{NoLastMove{}}});
  Play(kFirstMove);
  const auto outlook = std::get<Lost>(advisor_.Consult(game_.shown()));
  EXPECT_EQ(outlook.since, 0);
  EXPECT_TRUE(std::holds_alternative<NoLastMove>(outlook.why.witness));
}

TEST_F(AdvisorTest, AProofSaysNothingAboutThePositionsBeforeIt) {
  Play(kFatalMove);
  EXPECT_EQ(std::get<Lost>(Given(Impossible{{NoLastMove{}}})).since, 1);
  ASSERT_TRUE(game_.Undo().ok());
  EXPECT_TRUE(std::holds_alternative<Winnable>(Given(Solved{{kFirstMove, kSecondMove}})));
}

TEST_F(AdvisorTest, GivingUpIsNoLossAndHoldsForOnePositionOnly) {
  EXPECT_TRUE(std::holds_alternative<GaveUp>(Given(GaveUp{absl::DeadlineExceededError("late")})));
  Play(kFirstMove);
  EXPECT_TRUE(std::holds_alternative<Winnable>(Given(Solved{{kSecondMove}})));
}

TEST_F(AdvisorTest, ThinksLongerEachTimeButOnlyWhereItGaveUp) {
  for (const int patience : {1, 4, 16}) {
    Given(GaveUp{absl::DeadlineExceededError("late")});
    EXPECT_EQ(patience_, patience);
    hesitating_ = true;
    advisor_.ThinkLonger(game_.shown());
  }
  Given(Impossible{{NoLastMove{}}});
  advisor_.ThinkLonger(game_.shown());
  EXPECT_TRUE(std::holds_alternative<Lost>(advisor_.Consult(game_.shown())));
  EXPECT_EQ(questions_, 4);
}

TEST_F(AdvisorTest, AMoveInterruptsTheSolverAndLeavesNoVerdictBehind) {
  EXPECT_TRUE(std::holds_alternative<Thinking>(advisor_.Consult(game_.shown())));
  Play(kFatalMove);
  EXPECT_TRUE(std::holds_alternative<Thinking>(advisor_.Consult(game_.shown())));
  ASSERT_TRUE(game_.Undo().ok());
  EXPECT_TRUE(std::holds_alternative<Thinking>(advisor_.Consult(game_.shown())));
}

TEST_F(AdvisorTest, ForgetsTheVerdictsOfAnotherPuzzle) {
  Given(Impossible{{NoLastMove{}}});
  advisor_.Forget();
  EXPECT_TRUE(std::holds_alternative<Winnable>(Given(Solved{{kFirstMove, kSecondMove}})));
}

}  // namespace
}  // namespace ice
