#include "common/plan/anneal/tick_draft.h"

#include "common/board/rules.h"
#include "common/proof/find/hull.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"
#include "tests/unit/plan/walk.h"

namespace ice {
namespace {

// A draft that has been told of every difference.
class TickDraftOf {
 public:
  explicit TickDraftOf(Puzzle puzzle) : puzzle_(std::move(puzzle)) {
    draft_.Enter({0, 0, hull_.width(), hull_.height()}, {});
    (puzzle_.start ^ puzzle_.end).ForEachBit([&](Cell cell) { draft_.Suspect(SpotOf(cell)); });
  }

  TickDraft* operator->() { return &draft_; }
  Spot SpotOf(Cell cell) { return draft_.records().SpotOf(cell); }
  bool IsFlawless() { return !draft_.PickFlawedSpot(random_); }
  bool Replays() { return Replay(puzzle_, draft_.ToMoves()).ok(); }

  TickSlide Add(Slide slide, int tick) {
    const TickSlide timed = {SpotOf(slide.from), SpotOf(slide.to), slide.direction(), tick};
    draft_.Add(timed);
    draft_.Inspect(timed);
    return timed;
  }

 private:
  Puzzle puzzle_;
  Board hull_ = Hull(puzzle_.start);
  RecordGrid records_{puzzle_, hull_};
  TickDraft draft_{records_};
  QuickRandom random_{1};
};

TEST(TickDraft, IsFlawlessOnlyWhenItsSlidesComeInAWorkingOrder) {
  for (const int second_tick : {5, 40}) {
    TickDraftOf draft(ExamplePuzzle());
    draft.Add({{3, 0}, {1, 0}}, 20);
    EXPECT_FALSE(draft.IsFlawless());
    draft.Add({{1, 2}, {1, 1}}, second_tick);
    EXPECT_EQ(draft.IsFlawless(), second_tick > 20);
    EXPECT_EQ(draft.Replays(), second_tick > 20);
  }
}

TEST(TickDraft, FindsASlideFromEachOfItsCells) {
  TickDraftOf draft({Draw({"#...#"}), Draw({"...##"})});
  const TickSlide slide = draft.Add({{0, 0}, {3, 0}}, 9);
  for (int x = 0; x < 5; ++x) EXPECT_EQ(draft->SlideAt(draft.SpotOf({x, 0}), 9), slide) << x;
}

TEST(TickDraft, DoesNotSeeASlideThatLeavesItsZone) {
  TickDraftOf draft({Draw({"#...#"}), Draw({"...##"})});
  draft.Add({{0, 0}, {3, 0}}, 9);
  for (const int first_x : {0, 1}) {
    draft->Enter({first_x, 0, 4, 1}, {});
    EXPECT_EQ(draft->SlideAt(draft.SpotOf({2, 0}), 9), std::nullopt);
  }
}

TEST(TickDraft, StaysASolutionWhenRespacedHoweverFullItIs) {
  Random random(2);
  for (int length = 1; length < kEndTick; ++length) {
    const auto [puzzle, slides] = RandomWalk(RandomBoard(6, 6, 14, random), length, random);
    TickDraftOf draft(puzzle);
    for (int i = 0; i < std::ssize(slides); ++i) draft.Add(slides[i], i + 1);
    draft->Respace();
    EXPECT_EQ(draft->slide_count(), std::ssize(slides));
    EXPECT_TRUE(draft.IsFlawless());
    EXPECT_TRUE(draft.Replays());
  }
}

}  // namespace
}  // namespace ice
