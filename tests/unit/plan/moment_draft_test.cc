#include "common/plan/route/moment_draft.h"

#include "common/board/rules.h"
#include "common/proof/find/hull.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"
#include "tests/unit/plan/walk.h"

namespace ice {
namespace {

// A draft with all that it refers to.
class MomentDraftOf {
 public:
  explicit MomentDraftOf(Puzzle puzzle) : puzzle_(std::move(puzzle)) {
    std::vector<Spot> flawed;
    for (int y = 0; y < hull_.height(); ++y) {
      terrain_.LayRow(y);
      for (const Spot spot : grid_.ReadRow(y)) flawed.push_back(spot);
    }
    draft_.Enter({0, 0, hull_.width(), hull_.height()}, flawed);
  }

  explicit MomentDraftOf(const Walk& walk) : MomentDraftOf(walk.puzzle) {
    for (size_t i = 0; i < walk.slides.size(); ++i) Add(walk.slides[i], 1000 * (i + 1));
    draft_.Commit();
  }

  MomentDraft* operator->() { return &draft_; }
  Moves ToMoves() { return grid_.ToMoves(); }
  bool Replays() { return Replay(puzzle_, ToMoves()).ok(); }

  // There must be one.
  SlideId AnySlide(QuickRandom& random) const {
    SlideId id = kNoSlide;
    while (id == kNoSlide) id = draft_.PickSlideOn(random.Below(terrain_.layout().size()), random);
    return id;
  }

  void Add(Slide slide, Moment moment) {
    const SpotLayout& layout = terrain_.layout();
    draft_.Add({layout.SpotOf(slide.from), layout.SpotOf(slide.to), slide.direction(), moment});
  }

 private:
  Puzzle puzzle_;
  Board hull_ = Hull(puzzle_.start);
  Terrain terrain_{puzzle_, hull_, Board(hull_.width(), hull_.height())};
  RouteSettings settings_;
  FlawCosts::Cells cells_{terrain_.layout().size()};
  FlawCosts costs_{cells_, terrain_.layout(), settings_};
  EventGrid grid_{puzzle_};
  MomentDraft draft_{terrain_, grid_, costs_};
};

TEST(MomentDraft, IsFlawlessOnlyWhenItsSlidesComeInAWorkingOrder) {
  for (const Moment second : {5, 40}) {
    MomentDraftOf draft(ExamplePuzzle());
    draft.Add({{3, 0}, {1, 0}}, 20);
    EXPECT_GT(draft->flaws(), 0);
    draft.Add({{1, 2}, {1, 1}}, second);
    EXPECT_EQ(draft->flaws() == 0, second > 20);
    EXPECT_EQ(draft.Replays(), second > 20);
  }
}

TEST(MomentDraft, StaysASolutionWhenRetimed) {
  Random random(1);
  QuickRandom quick_random(1);
  for (const int length : {1, 30, 400}) {
    MomentDraftOf draft(RandomWalk(RandomBoard(12, 12, 50, random), length, random));
    const Moves before = draft.ToMoves();
    for (int i = 0; i < 5000; ++i) draft->Retime(draft.AnySlide(quick_random), quick_random);
    EXPECT_EQ(draft->flaws(), 0);
    EXPECT_TRUE(draft.Replays());
    EXPECT_EQ(draft.ToMoves() == before, length == 1);
  }
}

TEST(MomentDraft, KeepsEveryFlawWhenRespaced) {
  Random random(3);
  QuickRandom quick_random(3);
  for (int trial = 0; trial < 40; ++trial) {
    MomentDraftOf draft(RandomWalk(RandomBoard(10, 10, 30, random), 150, random));
    for (int i = 0; i < trial % 4; ++i) draft->Remove(draft.AnySlide(quick_random));
    draft->Commit();
    const int64_t flaws = draft->flaws();
    draft->Respace(quick_random);
    draft->Enter(draft->zone(), draft->Leave());
    ASSERT_EQ(draft->flaws(), flaws);
    ASSERT_TRUE(flaws > 0 || draft.Replays());
  }
}

TEST(MomentDraft, MayNotEditASlideThatLeavesItsZone) {
  QuickRandom random(1);
  MomentDraftOf draft(Puzzle{Draw({"#...#"}), Draw({"...##"})});
  draft.Add({{0, 0}, {3, 0}}, 9);
  EXPECT_TRUE(draft->MayEdit(draft.AnySlide(random)));
  for (const int first_x : {0, 1}) {
    draft->Enter({first_x, 0, 4, 1}, {});
    EXPECT_FALSE(draft->MayEdit(draft.AnySlide(random)));
  }
}

TEST(MomentDraft, UndoesAnyEdits) {
  Random random(2);
  QuickRandom quick_random(2);
  MomentDraftOf draft(RandomWalk(RandomBoard(12, 12, 50, random), 60, random));
  const Moves moves = draft.ToMoves();
  for (int trial = 0; trial < 50; ++trial) {
    for (int i = 0; i < 4; ++i) draft->Remove(draft.AnySlide(quick_random));
    EXPECT_TRUE(draft->flaws() > 0 || draft.Replays());
    draft->UndoAllBut(0);
    ASSERT_EQ(draft->flaws(), 0);
    ASSERT_NEAR(draft->cost_change(), 0, 1e-3);
    ASSERT_EQ(draft.ToMoves(), moves);
  }
}

}  // namespace
}  // namespace ice
