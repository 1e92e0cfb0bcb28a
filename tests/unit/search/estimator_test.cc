#include "common/search/space/estimator.h"

#include <gtest/gtest.h>

namespace ice {
namespace {

// From a fresh estimator, to which every cell is new.
Estimate EstimateOf(Side side, std::vector<Cell> extra, std::vector<Cell> missing) {
  return Estimator({0, 0, 20, 20}).Of(side, {std::move(extra), std::move(missing)});
}

TEST(EstimatorTest, PrefersFewerMisplacedBitsAndBitsInLineWithTheirPlace) {
  const Estimate in_line = EstimateOf(Side::kForward, {{8, 8}}, {{10, 8}});
  EXPECT_LT(in_line, EstimateOf(Side::kForward, {{8, 8}}, {{10, 9}}));
  EXPECT_LT(in_line, EstimateOf(Side::kForward, {{8, 8}, {8, 9}}, {{10, 8}, {10, 9}}));
}

TEST(EstimatorTest, FearsABitThatWouldHaveToMoveOutward) {
  const Cell edge = {0, 8};
  const Cell middle = {10, 8};
  EXPECT_LT(EstimateOf(Side::kForward, {edge}, {middle}),
            EstimateOf(Side::kForward, {middle}, {edge}));
  EXPECT_GT(EstimateOf(Side::kBackward, {edge}, {middle}),
            EstimateOf(Side::kBackward, {middle}, {edge}));
}

TEST(EstimatorTest, PutsOffAPositionThatShowsNothingNew) {
  Estimator estimator({0, 0, 20, 20});
  const Difference difference = {{{8, 8}}, {{10, 8}}};
  const Estimate first = estimator.Of(Side::kForward, difference);
  EXPECT_GT(estimator.Of(Side::kForward, difference), first);
  EXPECT_EQ(estimator.Of(Side::kForward, {{{9, 8}}, {{10, 8}}}), first);
}

}  // namespace
}  // namespace ice
