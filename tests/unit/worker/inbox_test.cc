#include "worker/inbox.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

namespace ice {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class InboxTest : public ::testing::Test {
 protected:
  InboxTest() { EXPECT_TRUE(inbox_.OpenLink(1).ok()); }

  Cores intake_{1};
  std::vector<std::string> inserted_;
  Inbox inbox_ = {intake_, [this](absl::string_view parcel) {
                    if (parcel == "too much") return absl::ResourceExhaustedError("full");
                    inserted_.emplace_back(parcel);
                    return absl::OkStatus();
                  }};
};

TEST_F(InboxTest, ARepeatIsIgnored) {
  for (const int number : {1, 1, 2, 1}) {
    EXPECT_TRUE(inbox_.Deliver(1, number, std::to_string(number)).ok());
  }
  EXPECT_TRUE(inbox_.Flush(1, 2).ok());
  EXPECT_THAT(inserted_, ElementsAre("1", "2"));
}

TEST_F(InboxTest, AMissingParcelIsNoticedByTheNextOrByTheFlush) {
  EXPECT_TRUE(inbox_.Deliver(1, 1, "1").ok());
  EXPECT_TRUE(absl::IsInternal(inbox_.Deliver(1, 3, "3")));
  EXPECT_TRUE(absl::IsInternal(inbox_.Flush(1, 2)));
}

TEST_F(InboxTest, EachSeatGetsOneLink) {
  EXPECT_TRUE(absl::IsAlreadyExists(inbox_.OpenLink(1)));
  EXPECT_TRUE(absl::IsInvalidArgument(inbox_.OpenLink(1 << 20)));
  EXPECT_TRUE(absl::IsInvalidArgument(inbox_.OpenLink(-1)));
}

TEST_F(InboxTest, DuringARoundAFlushWaitsForTheRoundsThreads) {
  inbox_.BeginRound();
  EXPECT_TRUE(inbox_.Deliver(1, 1, "1").ok());
  EXPECT_THAT(inserted_, IsEmpty());
  const std::jthread round([this] { EXPECT_TRUE(inbox_.EndRound().ok()); });
  EXPECT_TRUE(inbox_.Flush(1, 1).ok());
  EXPECT_THAT(inserted_, ElementsAre("1"));
}

TEST_F(InboxTest, AFullQueueLeavesTheWorkToTheLink) {
  inbox_.BeginRound();
  EXPECT_TRUE(inbox_.Deliver(1, 1, std::string(Inbox::kMostQueuedBytes, 'x')).ok());
  EXPECT_TRUE(inbox_.Deliver(1, 2, "2").ok());
  ASSERT_THAT(inserted_, ElementsAre("2"));
  EXPECT_TRUE(inbox_.InsertQueued().ok());
  EXPECT_THAT(inserted_, SizeIs(2));
}

TEST_F(InboxTest, AQueuedParcelThatFailsIsNeverAcknowledged) {
  inbox_.BeginRound();
  EXPECT_TRUE(inbox_.Deliver(1, 1, "too much").ok());
  EXPECT_FALSE(inbox_.EndRound().ok());
  EXPECT_TRUE(absl::IsResourceExhausted(inbox_.Flush(1, 1)));
  EXPECT_TRUE(absl::IsResourceExhausted(inbox_.Deliver(1, 2, "2")));
}

}  // namespace
}  // namespace ice
