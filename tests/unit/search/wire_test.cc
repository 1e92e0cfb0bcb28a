#include "common/search/host/wire.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "tests/support/boards.h"
#include "tests/unit/search/fixtures.h"

namespace ice {
namespace {

class WireTest : public testing::Test {
 protected:
  // Any positions of a board with a bit in each corner, whose hull is therefore all of it.
  Message RandomShard(int width, int height, int count) {
    Board start(width, height);
    for (const Cell cell : {Cell{0, 0}, {width - 1, 0}, {0, height - 1}, {width - 1, height - 1}}) {
      start.Set(cell);
    }
    problem_ = Problem::Create(CountSpec(start), MemoryBudget::Unlimited()).value();
    Message shard = {.header = {MessageKind::kVisitedShard, Side::kBackward, 7}};
    for (int i = 0; i < count; ++i) {
      const Key key = problem_->space().Encode(RandomBoard(width, height, 4, random_).Bits());
      shard.keys.insert(shard.keys.end(), key.begin(), key.end());
      shard.own_stamps.push_back(random_.Below(300));
    }
    return shard;
  }

  std::vector<std::pair<Key, Stamp>> Content(const Message& message) const {
    std::vector<std::pair<Key, Stamp>> content;
    const size_t words = problem_->shape().words;
    for (auto key = message.keys.begin(); key != message.keys.end(); key += words) {
      content.emplace_back(Key(key, key + words), message.stamps()[content.size()]);
    }
    std::ranges::sort(content);
    return content;
  }

  Random random_{1};
  std::shared_ptr<const Problem> problem_;
};

TEST_F(WireTest, EveryKeyArrivesWithItsStamp) {
  for (const auto [width, height, count] : {std::array{3, 2, 500},
                                            {6, 6, 1},
                                            {6, 6, 100},
                                            {7, 7, 3000},
                                            {8, 8, 3000},
                                            {400, 400, 20}}) {
    const Message sent = RandomShard(width, height, count);
    Message got;
    ASSERT_TRUE(Unpack(Pack(sent, problem_->shape()), problem_->space(), got).ok());
    EXPECT_EQ(got.header, sent.header);
    EXPECT_EQ(Content(got), Content(sent));
  }
}

TEST_F(WireTest, AMessageLeavesOutTheHighBytes) {
  Message message = {.keys = RandomShard(7, 7, 3000).keys};
  EXPECT_LT(Pack(message, problem_->shape()).size(), 3000 * 5.2);
}

TEST_F(WireTest, ADamagedMessageIsRefusedOrHoldsOnlyPositions) {
  const Message sent = RandomShard(6, 6, 100);
  const std::string good = Pack(sent, problem_->shape());
  Message got;
  for (size_t i = 0; i < good.size(); ++i) {
    std::string changed = good;
    changed[i] = static_cast<char>(random_.Next());
    for (const std::string& bad : {changed, good.substr(0, i)}) {
      const absl::Status status = Unpack(bad, problem_->space(), got);
      ASSERT_TRUE(status.ok() ? problem_->space().Holds(got.keys)
                              : absl::IsInvalidArgument(status));
    }
  }
}

}  // namespace
}  // namespace ice
