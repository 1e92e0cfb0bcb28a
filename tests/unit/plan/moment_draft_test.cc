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
    for (int y = 0; y < hull_.height(); ++y) {
      terrain_.LayRow(y);
      draft_.OpenRow(y);
    }
  }

  explicit MomentDraftOf(const Walk& walk) : MomentDraftOf(walk.puzzle) {
    for (size_t i = 0; i < walk.slides.size(); ++i) Add(walk.slides[i], 1000 * (i + 1));
    draft_.Commit();
  }

  MomentDraft* operator->() { return &draft_; }
  bool Replays() const { return Replay(puzzle_, draft_.ToMoves()).ok(); }

  void Add(Slide slide, Moment moment) {
    const SpotLayout& layout = terrain_.layout();
    draft_.Add({layout.SpotOf(slide.from), layout.SpotOf(slide.to), slide.direction(), moment});
  }

 private:
  Puzzle puzzle_;
  Board hull_ = Hull(puzzle_.start);
  Terrain terrain_{puzzle_, hull_, Board(hull_.width(), hull_.height())};
  RouteSettings settings_;
  FlawCosts costs_{terrain_.layout().size(), settings_};
  MomentDraft draft_{terrain_, costs_};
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
    const Moves before = draft->ToMoves();
    for (int i = 0; i < 5000; ++i) draft->RetimeAny(quick_random);
    EXPECT_EQ(draft->flaws(), 0);
    EXPECT_TRUE(draft.Replays());
    EXPECT_EQ(draft->ToMoves() == before, length == 1);
  }
}

TEST(MomentDraft, UndoesAnyEdits) {
  Random random(2);
  MomentDraftOf draft(RandomWalk(RandomBoard(12, 12, 50, random), 60, random));
  const Moves moves = draft->ToMoves();
  for (int trial = 0; trial < 50; ++trial) {
    for (int i = 0; i < 4; ++i) draft->Remove(random.Between(1, std::ssize(moves)));
    EXPECT_TRUE(draft->flaws() > 0 || draft.Replays());
    draft->UndoAllBut(0);
    ASSERT_EQ(draft->flaws(), 0);
    ASSERT_NEAR(draft->cost_change(), 0, 1e-3);
    ASSERT_EQ(draft->ToMoves(), moves);
  }
}

}  // namespace
}  // namespace ice
