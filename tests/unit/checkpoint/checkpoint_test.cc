#include "common/checkpoint/checkpoint.h"

#include <filesystem>
#include <string>
#include <vector>

#include "common/base/random.h"
#include "common/checkpoint/fields.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

using Records = std::vector<std::string>;
using ::testing::HasSubstr;

class CheckpointTest : public testing::Test {
 protected:
  absl::StatusOr<std::unique_ptr<Checkpoint>> Open(const std::string& job = "job") {
    return Checkpoint::Open({.folder = folder_.path()}, job);
  }

  void Save(const Records& records) { ASSERT_TRUE(Open().value()->Save(records).ok()); }

  static Records ReadAll(const Checkpoint& checkpoint) {
    Records records;
    const absl::Status read = checkpoint.Read([&](absl::string_view record) {
      records.emplace_back(record);
      return absl::OkStatus();
    });
    EXPECT_TRUE(read.ok()) << read;
    return records;
  }

  void ExpectRefusedAndUntouched(const std::string& bytes) {
    const std::string path = folder_.Write("checkpoint", bytes);
    const absl::Status status = Open().status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
    EXPECT_THAT(std::string(status.message()), HasSubstr(path));
    EXPECT_EQ(folder_.Read("checkpoint"), bytes);
  }

  ScratchFolder folder_;
};

TEST_F(CheckpointTest, GivesBackWhatWasLastSaved) {
  EXPECT_FALSE(Open().value()->saved());
  Random random(1);
  std::string noise(400'000, '\0');
  for (char& byte : noise) byte = static_cast<char>(random.Next());
  const Records records = {"one", "", noise, std::string(1'000'000, 'x')};
  Save({"older"});
  Save(records);
  EXPECT_TRUE(ReadAll(*Open().value()) == records);
}

TEST_F(CheckpointTest, KeepsTheOldRecordsUntilTheNewAreCommitted) {
  Save({"old"});
  {
    const auto checkpoint = Open().value();
    ASSERT_TRUE(checkpoint->Begin().ok());
    ASSERT_TRUE(checkpoint->Add("new").ok());
    EXPECT_EQ(ReadAll(*checkpoint), Records{"old"});
  }
  folder_.Write("checkpoint.new", "what a killed run left");
  Open().value()->Remove();
  EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

TEST_F(CheckpointTest, RefusesAnotherJobAndASecondRun) {
  Save({"work"});
  EXPECT_THAT(Open("other").status().ToString(), HasSubstr("checkpoint of another job"));
  const auto first = Open().value();
  EXPECT_THAT(Open().status().ToString(), HasSubstr("another run is using it"));
  EXPECT_EQ(ReadAll(*first), Records{"work"});
}

TEST_F(CheckpointTest, NeverGivesBackDamagedRecords) {
  const Records records = {"some work", "some more work"};
  Save(records);
  const std::string good = folder_.Read("checkpoint");
  ExpectRefusedAndUntouched(good + '\0');
  for (size_t size = 0; size < good.size(); ++size) ExpectRefusedAndUntouched(good.substr(0, size));
  for (size_t bit = 0; bit < good.size() * 8; ++bit) {
    std::string bad = good;
    bad[bit / 8] = static_cast<char>(bad[bit / 8] ^ 1 << bit % 8);
    folder_.Write("checkpoint", bad);
    // A few bits of a frame's header change nothing.
    if (const auto opened = Open(); opened.ok()) {
      EXPECT_EQ(ReadAll(**opened), records);
    }
  }
}

TEST(FieldsTest, ReadsWhatWasPutAndNoMore) {
  std::string record;
  PutNumber(~uint64_t{0}, record);
  PutBytes("bytes", record);
  FieldReader fields(record);
  EXPECT_EQ(fields.Number(), ~uint64_t{0});
  EXPECT_EQ(fields.Bytes(), "bytes");
  EXPECT_TRUE(fields.finished());

  FieldReader too_large(record);
  EXPECT_EQ(too_large.Number(1000), 0);
  EXPECT_FALSE(too_large.ok());

  record.pop_back();
  FieldReader cut_short(record);
  cut_short.Number();
  EXPECT_EQ(cut_short.Bytes(), "");
  EXPECT_FALSE(cut_short.ok());
}

}  // namespace
}  // namespace ice
