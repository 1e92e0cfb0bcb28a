#include "common/plan/anneal/charge_field.h"

#include "common/base/random.h"
#include "common/plan/draft/rim_quota.h"
#include "gtest/gtest.h"

namespace ice {
namespace {

// A field whose zone is the whole board.
class FieldOf {
 public:
  FieldOf(const Board& board, ChargeField::Strengths strengths)
      : near_(board), field_(board, strengths, near_) {
    field_.Enter({0, 0, board.width(), board.height()}, FarField(board));
  }

  ChargeField* operator->() { return &field_; }
  void Add(Cell cell, int charge) { field_.Add(cell, charge); }

 private:
  NearField near_;
  ChargeField field_;
};

TEST(ChargeField, DrawsASurplusTowardAShortage) {
  FieldOf field(Board(30, 30), {.nearby = 1});
  field.Add({10, 10}, +1);
  field.Add({16, 13}, -1);
  EXPECT_LT(field->TransferCost({10, 10}, {14, 10}), 0);
  EXPECT_GT(field->TransferCost({10, 10}, {6, 10}), 0);
}

TEST(ChargeField, DrawsItFromBeyondTheNearbyReach) {
  FieldOf field(Board(200, 200), {.afar = 1});
  field.Add({40, 40}, +1);
  field.Add({150, 140}, -1);
  field->Refresh(1);
  EXPECT_LT(field->TransferCost({40, 40}, {60, 40}), 0);
  EXPECT_GT(field->TransferCost({40, 40}, {40, 20}), 0);
}

TEST(ChargeField, PullsFromAfarWithoutAStep) {
  FieldOf field(Board(500, 40), {.afar = 1});
  field.Add({5, 20}, -1);
  field.Add({495, 20}, +1);
  field->Refresh(1);
  for (int x = 100; x < 400; ++x) {
    const float cost = field->TransferCost({x, 20}, {x + 1, 20});
    ASSERT_GT(cost, 0) << x;
    ASSERT_NEAR(field->TransferCost({x + 1, 20}, {x + 2, 20}), cost, cost / 10) << x;
  }
}

TEST(ChargeField, DrawsItIntoTheShortagesLineFromAnyDistance) {
  FieldOf field(Board(500, 30), {.nearby = 1, .in_line = 1});
  field.Add({0, 0}, +1);
  field.Add({499, 20}, -1);
  EXPECT_FLOAT_EQ(field->TransferCost({0, 0}, {0, 20}), -1);
  EXPECT_FLOAT_EQ(field->TransferCost({0, 0}, {0, 21}), 0);
}

TEST(ChargeField, CountsOnlyTheZonesChargesInALine) {
  FieldOf field(Board(500, 30), {.in_line = 1});
  field.Add({499, 20}, -1);
  field->Enter({0, 0, 100, 30}, field->far());
  field.Add({0, 0}, +1);
  EXPECT_FLOAT_EQ(field->TransferCost({0, 0}, {0, 20}), 0);
}

TEST(RimQuota, LetsAnOutermostLineSpareOnlyItsSurplus) {
  Puzzle puzzle = {Board(9, 7), Board(9, 7)};
  puzzle.start.Set({4, 0});
  RimQuota quota(puzzle);
  EXPECT_TRUE(quota.Allows({2, 0}, {2, 3}));
  quota.Transfer({2, 0}, {2, 3});
  EXPECT_FALSE(quota.Allows({4, 0}, {4, 3}));
  EXPECT_FALSE(quota.Allows({8, 3}, {5, 3}));
  EXPECT_TRUE(quota.Allows({4, 0}, {6, 0}));  // Along the line.
  EXPECT_TRUE(quota.Allows({4, 1}, {4, 3}));  // From an inner one.
  quota.Transfer({2, 3}, {2, 0});
  EXPECT_TRUE(quota.Allows({4, 0}, {4, 3}));
}

TEST(ChargeField, GivesNoEnergyForARoundTrip) {
  Random random(1);
  FieldOf field(Board(40, 9), {.nearby = 0.5F, .in_line = 0.25F});
  const auto any_cell = [&] { return Cell{random.Below(40), random.Below(9)}; };
  for (int i = 0; i < 30; ++i) field.Add(any_cell(), i % 2 == 0 ? +1 : -1);
  const Cell home = any_cell();
  field.Add(home, +1);
  float total = 0;
  Cell at = home;
  for (int step = 50; step >= 0; --step) {
    const Cell next = step == 0 ? home : any_cell();
    total += field->TransferCost(at, next);
    field->Transfer(at, next);
    at = next;
  }
  EXPECT_NEAR(total, 0, 1e-3);
}

}  // namespace
}  // namespace ice
