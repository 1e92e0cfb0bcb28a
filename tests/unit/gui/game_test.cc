#include "cli/gui/game.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "common/board/move_list.h"
#include "common/board/rules.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

using enum Direction;
using ::testing::ElementsAre;

class GameTest : public ::testing::Test {
 protected:
  std::string transcript_;
  absl::Status output_;
  Game game_{ExamplePuzzle(), [this](absl::string_view line) {
               if (output_.ok()) absl::StrAppend(&transcript_, line);
               return output_;
             }};
};

TEST_F(GameTest, OffersEachLegalMoveWithItsDestination) {
  EXPECT_THAT(game_.shown().LegalSlides(),
              ElementsAre(Slide{{0, 0}, {2, 0}}, Slide{{3, 0}, {1, 0}}));
}

TEST_F(GameTest, IsSolvedAtTheEndThoughMovesRemain) {
  ASSERT_TRUE(game_.Play({{3, 0}, kWest}).ok());
  EXPECT_EQ(game_.shown().Status(), GameStatus::kPlaying);
  ASSERT_TRUE(game_.Play({{1, 2}, kNorth}).ok());
  EXPECT_EQ(game_.shown().Status(), GameStatus::kSolved);
  EXPECT_FALSE(game_.shown().LegalSlides().empty());
  EXPECT_EQ(transcript_, "3 0 W\n1 2 N\n");
}

TEST_F(GameTest, IsStuckWithoutAMove) {
  ASSERT_TRUE(game_.Play({{0, 0}, kEast}).ok());
  EXPECT_EQ(game_.shown().Status(), GameStatus::kStuck);
}

TEST_F(GameTest, RefusesAnIllegalMoveAndWritesNothing) {
  EXPECT_TRUE(absl::IsInvalidArgument(game_.Play({{0, 0}, kWest})));
  EXPECT_TRUE(absl::IsInvalidArgument(game_.Play({{9, 9}, kWest})));
  EXPECT_EQ(transcript_, "");
}

TEST_F(GameTest, MakesNoChangeThatItCannotWrite) {
  ASSERT_TRUE(game_.Play({{3, 0}, kWest}).ok());
  const Board position = game_.shown().position();
  output_ = absl::DataLossError("the disk is full");
  EXPECT_EQ(game_.Play({{1, 2}, kNorth}), output_);
  EXPECT_EQ(game_.Undo(), output_);
  EXPECT_EQ(game_.Load({Draw({"#"}), Draw({"#"})}), output_);
  EXPECT_EQ(game_.shown().position(), position);
}

TEST_F(GameTest, AResetCanBeUndoneAndRedone) {
  ASSERT_TRUE(game_.Play({{3, 0}, kWest}).ok());
  ASSERT_TRUE(game_.Play({{1, 2}, kNorth}).ok());
  ASSERT_TRUE(game_.Reset().ok());
  ASSERT_TRUE(game_.Undo().ok());
  EXPECT_EQ(game_.shown().Status(), GameStatus::kSolved);
  ASSERT_TRUE(game_.Redo().ok());
  EXPECT_EQ(game_.shown().position(), game_.shown().puzzle().start);
  EXPECT_EQ(transcript_, "3 0 W\n1 2 N\nRESET\n3 0 W\n1 2 N\nRESET\n");
}

TEST_F(GameTest, AMoveForgetsWhatCouldBeRedone) {
  ASSERT_TRUE(game_.Play({{3, 0}, kWest}).ok());
  ASSERT_TRUE(game_.Undo().ok());
  EXPECT_EQ(game_.SlidesAhead().size(), 1);
  ASSERT_TRUE(game_.Play({{0, 0}, kEast}).ok());
  EXPECT_EQ(game_.SlidesAhead().size(), 0);
}

TEST_F(GameTest, WatchingWritesNothingUntilThePlayerPlaysOn) {
  ASSERT_TRUE(game_.Play({{0, 0}, kEast}).ok());
  game_.Watch({{Slide{{3, 0}, {1, 0}}, Slide{{1, 2}, {1, 1}}}}, 0);
  game_.Seek(99);
  EXPECT_EQ(game_.shown().Status(), GameStatus::kSolved);
  game_.Seek(1);
  EXPECT_FALSE(game_.Play({{0, 0}, kWest}).ok());
  EXPECT_EQ(transcript_, "0 0 E\n");
  ASSERT_TRUE(game_.Play({{1, 0}, kSouth}).ok());
  EXPECT_EQ(transcript_, "0 0 E\nRESET\n3 0 W\n1 0 S\n");
}

Recording RandomRecording(const Puzzle& puzzle, Random& random) {
  Situation situation(puzzle);
  for (int i = 0; i < 8 && !situation.LegalSlides().empty(); ++i) {
    const std::vector<Slide> slides = situation.LegalSlides();
    situation.Advance(slides[random.Below(std::ssize(slides))]);
  }
  return {situation.history()};
}

TEST_F(GameTest, TranscriptAlwaysReplaysToThePosition) {
  Random random(1);
  for (int turn = 0; turn < 500; ++turn) {
    const bool watches = random.Below(5) == 0;
    if (watches) {
      game_.Watch(RandomRecording(game_.shown().puzzle(), random), random.Below(9));
      game_.Seek(random.Below(9));
    }
    const std::vector<Slide> slides = game_.shown().LegalSlides();
    const int choice = random.Below(20);
    if (choice == 0) {
      ASSERT_TRUE(game_.Load({RandomBoard(6, 5, 10, random), Board(6, 5)}).ok());
    } else if (choice == 1) {
      ASSERT_TRUE(game_.Reset().ok());
    } else if (watches && choice > 15) {
      ASSERT_TRUE(game_.CatchUp().ok());
    } else if (choice < 5) {
      ASSERT_TRUE(game_.Redo().ok());
    } else if (choice < 11 || slides.empty()) {
      ASSERT_TRUE(game_.Undo().ok());
    } else {
      ASSERT_TRUE(game_.Play(slides[random.Below(std::ssize(slides))].move()).ok());
    }
    Input transcript(transcript_, "the transcript");
    const absl::StatusOr<PlayedList> list = PlayMoveList(game_.shown().puzzle().start, transcript);
    ASSERT_TRUE(list.ok() && list->legality.ok()) << transcript_;
    ASSERT_EQ(list->position, game_.shown().position());
  }
}

}  // namespace
}  // namespace ice
