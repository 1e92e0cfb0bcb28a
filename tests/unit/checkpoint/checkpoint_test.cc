#include "common/checkpoint/checkpoint.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "common/base/random.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

using Records = std::vector<std::string>;
using Entries = std::map<std::string, Records>;
using ::testing::HasSubstr;

std::string Noise(size_t bytes, Random& random) {
  std::string noise(bytes, '\0');
  for (char& byte : noise) byte = static_cast<char>(random.Next());
  return noise;
}

absl::Status SaveRecords(Checkpoint& checkpoint, const std::string& key, const Records& records) {
  return checkpoint.Save(key, [&](RecordSink add) {
    for (const std::string& record : records) ICE_RETURN_IF_ERROR(add(record));
    return absl::OkStatus();
  });
}

Entries EntriesOf(const Checkpoint& checkpoint) {
  Entries entries;
  for (const std::string& key : checkpoint.Keys("")) {
    const absl::Status read = checkpoint.Read(key, [&](absl::string_view record) {
      entries[key].emplace_back(record);
      return absl::OkStatus();
    });
    EXPECT_TRUE(read.ok()) << read;
  }
  return entries;
}

// Of this process, as the kernel counts them.
int64_t BytesWritten() {
  std::ifstream counters("/proc/self/io");
  int64_t bytes = 0;
  for (std::string name; name != "wchar:" && counters >> name >> bytes;) {
  }
  return bytes;
}

class CheckpointTest : public testing::Test {
 protected:
  absl::StatusOr<std::unique_ptr<Checkpoint>> Open(const std::string& job = "job") {
    return Checkpoint::Open({.folder = folder_.path()}, job);
  }

  void Save(const std::string& key, const Records& records) {
    ASSERT_TRUE(SaveRecords(*Open().value(), key, records).ok());
  }

  Entries Saved() { return EntriesOf(*Open().value()); }

  void ExpectRefusedAndUntouched(const std::string& bytes) {
    const std::string path = folder_.Write("checkpoint", bytes);
    const absl::Status status = Open().status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
    EXPECT_THAT(std::string(status.message()), HasSubstr(path));
    EXPECT_EQ(folder_.Read("checkpoint"), bytes);
  }

  ScratchFolder folder_;
  Random random_{1};
};

TEST_F(CheckpointTest, GivesBackWhatWasLastSaved) {
  EXPECT_FALSE(Open().value()->saved());
  const Records records = {"one", "", Noise(400'000, random_), std::string(1'000'000, 'x')};
  Save("key", {"older"});
  Save("key", records);
  EXPECT_TRUE(Saved() == (Entries{{"key", records}}));
  EXPECT_EQ(Open().value()->First("key").value(), "one");
  EXPECT_EQ(Open().value()->First("other").value(), std::nullopt);
}

TEST_F(CheckpointTest, AgreesWithAMapAndStaysNearItsSize) {
  Entries expected;
  auto checkpoint = Open().value();
  for (int step = 0; step < 300; ++step) {
    const std::string key = std::to_string(random_.Below(8));
    expected[key] = {Noise(random_.Below(8'000), random_)};
    ASSERT_TRUE(checkpoint->Put(key, expected[key][0]).ok());
    if (step % 50 == 0) {
      checkpoint.reset();
      checkpoint = Open().value();
    }
    ASSERT_TRUE(EntriesOf(*checkpoint) == expected) << "step " << step;
    ASSERT_LT(std::filesystem::file_size(checkpoint->path()), 150'000);
  }
}

TEST_F(CheckpointTest, WritesOnlyWhatIsNew) {
  const auto checkpoint = Open().value();
  const std::string record = Noise(1000, random_);
  const int64_t before = BytesWritten();
  for (int i = 0; i < 1000; ++i) ASSERT_TRUE(checkpoint->Put(std::to_string(i % 500), record).ok());
  EXPECT_LT(BytesWritten() - before, 2'000'000);
  EXPECT_EQ(checkpoint->Keys("49").size(), 11);
}

TEST_F(CheckpointTest, KeepsTheOldEntryWhenItsFillerFails) {
  for (const size_t bytes : {10, 300'000}) {  // The one is appended to, and the other rewritten.
    const Records old = {Noise(bytes, random_)};
    Save("key", old);
    const auto checkpoint = Open().value();
    const auto give_up = [&](RecordSink add) {
      ICE_RETURN_IF_ERROR(add(Noise(300'000, random_)));
      return absl::CancelledError("given up");
    };
    EXPECT_TRUE(absl::IsCancelled(checkpoint->Save("key", give_up)));
    EXPECT_TRUE(checkpoint->Put("next", "record").ok());
    EXPECT_TRUE(EntriesOf(*checkpoint) == (Entries{{"key", old}, {"next", {"record"}}}));
  }
  folder_.Write("checkpoint.new", "what a killed run left");
  Open().value()->Remove();
  EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

TEST_F(CheckpointTest, ATornWriteLosesOnlyItself) {
  Save("old", {"work"});
  const size_t synced = folder_.Read("checkpoint").size();
  auto checkpoint = Open().value();
  ASSERT_TRUE(checkpoint->Put("new", "more work").ok());
  const std::string whole = folder_.Read("checkpoint");
  checkpoint.reset();
  for (size_t size = synced; size < whole.size(); ++size) {
    folder_.Write("checkpoint", whole.substr(0, size) + std::string(size % 3 * 100, '\0'));
    ASSERT_EQ(Saved(), (Entries{{"old", {"work"}}}));
  }
  Save("later", {"work"});
  EXPECT_EQ(Saved().size(), 2);
  folder_.Write("checkpoint", whole);
  EXPECT_EQ(Saved(), (Entries{{"old", {"work"}}, {"new", {"more work"}}}));
}

TEST_F(CheckpointTest, ThreadsMayShareIt) {
  const auto checkpoint = Open().value();
  std::vector<std::jthread> threads;
  for (const std::string key : {"a", "b", "c", "d"}) {
    threads.emplace_back([&checkpoint, key] {
      Random random(key[0]);
      for (int i = 0; i < 10; ++i) {
        const std::string record = Noise(20'000, random);
        EXPECT_TRUE(checkpoint->Put(key, record).ok());
        EXPECT_TRUE(checkpoint->First(key).value() == record);
      }
    });
  }
}

TEST_F(CheckpointTest, RefusesAnotherJobAndASecondRun) {
  Save("key", {"work"});
  EXPECT_THAT(Open("other").status().ToString(), HasSubstr("checkpoint of another job"));
  const auto first = Open().value();
  EXPECT_THAT(Open().status().ToString(), HasSubstr("another run is using it"));
  EXPECT_TRUE(std::filesystem::is_regular_file(folder_.PathOf("checkpoint.lock")));
  EXPECT_TRUE(first->Has("key"));
}

TEST_F(CheckpointTest, NeverGivesBackDamagedRecords) {
  Save("a", {"some work", "some more work"});
  Save("b", {"other work"});
  const Entries entries = Saved();
  const std::string good = folder_.Read("checkpoint");
  for (size_t size = 0; size < good.size(); ++size) ExpectRefusedAndUntouched(good.substr(0, size));
  for (size_t bit = 0; bit < good.size() * 8; bit += 3) {
    std::string bad = good;
    bad[bit / 8] = static_cast<char>(bad[bit / 8] ^ 1 << bit % 8);
    folder_.Write("checkpoint", bad);
    // A few bits of a section's header change nothing.
    if (const auto opened = Open(); opened.ok()) {
      EXPECT_EQ(EntriesOf(**opened), entries);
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
