#include "common/plan/route/timetable.h"

#include "common/board/rules.h"
#include "common/proof/find/hull.h"
#include "gtest/gtest.h"
#include "tests/support/boards.h"
#include "tests/unit/plan/walk.h"

namespace ice {
namespace {

// A timetable with all that it refers to.
class TimetableOf {
 public:
  explicit TimetableOf(Puzzle puzzle) : puzzle_(std::move(puzzle)) {
    for (int y = 0; y < hull_.height(); ++y) {
      terrain_.LayRow(y);
      timetable_.OpenRow(y);
    }
  }

  explicit TimetableOf(const Walk& walk) : TimetableOf(walk.puzzle) {
    for (size_t i = 0; i < walk.slides.size(); ++i) Add(walk.slides[i], 1000 * (i + 1));
    timetable_.Commit();
  }

  Timetable* operator->() { return &timetable_; }
  bool Replays() const { return Replay(puzzle_, timetable_.ToMoves()).ok(); }

  void Add(Slide slide, Moment moment) {
    const SpotLayout& layout = terrain_.layout();
    timetable_.Add({layout.SpotOf(slide.from), layout.SpotOf(slide.to), slide.direction(), moment});
  }

 private:
  Puzzle puzzle_;
  Board hull_ = Hull(puzzle_.start);
  Terrain terrain_{puzzle_, hull_, Board(hull_.width(), hull_.height())};
  RouteSettings settings_;
  FlawPrices prices_{terrain_.layout().size(), settings_};
  Timetable timetable_{terrain_, prices_};
};

TEST(Timetable, IsFlawlessOnlyWhenItsSlidesComeInAWorkingOrder) {
  for (const Moment second : {5, 40}) {
    TimetableOf timetable(ExamplePuzzle());
    timetable.Add({{3, 0}, {1, 0}}, 20);
    EXPECT_GT(timetable->flaws(), 0);
    timetable.Add({{1, 2}, {1, 1}}, second);
    EXPECT_EQ(timetable->flaws() == 0, second > 20);
    EXPECT_EQ(timetable.Replays(), second > 20);
  }
}

TEST(Timetable, StaysASolutionWhenRetimed) {
  Random random(1);
  QuickRandom quick_random(1);
  for (const int length : {1, 30, 400}) {
    TimetableOf timetable(RandomWalk(RandomBoard(12, 12, 50, random), length, random));
    const Moves before = timetable->ToMoves();
    for (int i = 0; i < 5000; ++i) timetable->RetimeAny(quick_random);
    EXPECT_EQ(timetable->flaws(), 0);
    EXPECT_TRUE(timetable.Replays());
    EXPECT_EQ(timetable->ToMoves() == before, length == 1);
  }
}

TEST(Timetable, UndoesAnyEdits) {
  Random random(2);
  TimetableOf timetable(RandomWalk(RandomBoard(12, 12, 50, random), 60, random));
  const Moves moves = timetable->ToMoves();
  for (int trial = 0; trial < 50; ++trial) {
    for (int i = 0; i < 4; ++i) timetable->Remove(random.Between(1, std::ssize(moves)));
    EXPECT_TRUE(timetable->flaws() > 0 || timetable.Replays());
    timetable->UndoAllBut(0);
    ASSERT_EQ(timetable->flaws(), 0);
    ASSERT_NEAR(timetable->price_change(), 0, 1e-3);
    ASSERT_EQ(timetable->ToMoves(), moves);
  }
}

}  // namespace
}  // namespace ice
