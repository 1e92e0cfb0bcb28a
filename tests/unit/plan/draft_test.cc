#include "common/plan/draft/draft.h"

#include "common/board/rules.h"
#include "common/prove/hull.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

// A draft that has been told of every difference.
class DraftOf {
 public:
  explicit DraftOf(Puzzle puzzle) : puzzle_(std::move(puzzle)) {
    (puzzle_.start ^ puzzle_.end).ForEachBit([&](Cell cell) { draft_.Suspect(SpotOf(cell)); });
  }

  Draft* operator->() { return &draft_; }
  Spot SpotOf(Cell cell) { return draft_.sites().SpotOf(cell); }
  bool IsFlawless() { return !draft_.PickFlawedSpot(random_); }
  bool Replays() { return Replay(puzzle_, draft_.ToMoves()).ok(); }

  TimedSlide Add(Slide slide, int tick) {
    const TimedSlide timed = {SpotOf(slide.from), SpotOf(slide.to), slide.direction(), tick};
    draft_.Add(timed);
    draft_.Inspect(timed);
    return timed;
  }

 private:
  Puzzle puzzle_;
  Board hull_ = Hull(puzzle_.start);
  Draft draft_{puzzle_, hull_};
  QuickRandom random_{1};
};

TEST(Draft, IsFlawlessOnlyWhenItsSlidesComeInAWorkingOrder) {
  for (const int second_tick : {5, 40}) {
    DraftOf draft(ExamplePuzzle());
    draft.Add({{3, 0}, {1, 0}}, 20);
    EXPECT_FALSE(draft.IsFlawless());
    draft.Add({{1, 2}, {1, 1}}, second_tick);
    EXPECT_EQ(draft.IsFlawless(), second_tick > 20);
    EXPECT_EQ(draft.Replays(), second_tick > 20);
  }
}

TEST(Draft, FindsASlideFromEachOfItsCells) {
  DraftOf draft({Draw({"#...#"}), Draw({"...##"})});
  const TimedSlide slide = draft.Add({{0, 0}, {3, 0}}, 9);
  for (int x = 0; x < 5; ++x) EXPECT_EQ(draft->SlideAt(draft.SpotOf({x, 0}), 9), slide) << x;
}

TEST(Draft, StaysASolutionWhenRespacedHoweverFullItIs) {
  Random random(2);
  for (int length = 1; length < kEndTick; ++length) {
    const Board start = RandomBoard(6, 6, 14, random);
    Board board = start;
    std::vector<Slide> slides;
    for (Moves legal = LegalMoves(board); std::ssize(slides) < length && !legal.empty();
         legal = LegalMoves(board)) {
      const Move move = legal[random.Below(legal.size())];
      slides.push_back({move.from, *MakeMove(board, move)});
    }
    DraftOf draft({start, board});
    for (int i = 0; i < std::ssize(slides); ++i) draft.Add(slides[i], i + 1);
    draft->Respace();
    EXPECT_EQ(draft->slide_count(), std::ssize(slides));
    EXPECT_TRUE(draft.IsFlawless());
    EXPECT_TRUE(draft.Replays());
  }
}

}  // namespace
}  // namespace ice
