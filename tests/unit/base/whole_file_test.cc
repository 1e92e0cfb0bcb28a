#include "common/base/whole_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <string>

#include "common/base/descriptor.h"
#include "common/base/output.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

namespace fs = std::filesystem;

FileFiller Text(const std::string& text) {
  return [text](int file) { return WriteAll(file, text, "file"); };
}

class WholeFileTest : public testing::Test {
 protected:
  ptrdiff_t CountFiles() const { return std::distance(fs::directory_iterator(folder_.path()), {}); }

  ScratchFolder folder_;
};

TEST_F(WholeFileTest, KeepsModesAndFollowsLinks) {
  const std::string file = folder_.Write("file", "a longer text");
  const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(file, mode);
  fs::create_symlink("file", folder_.PathOf("link"));
  fs::create_symlink("future", folder_.PathOf("dangling"));
  EXPECT_TRUE(AreOneFile(folder_.PathOf("dangling"), folder_.PathOf("future")));
  ASSERT_TRUE(WriteFile({folder_.PathOf("link"), Text("new")}).ok());
  ASSERT_TRUE(WriteFile({folder_.PathOf("dangling"), Text("made")}).ok());
  EXPECT_EQ(folder_.Read("file"), "new");
  EXPECT_EQ(folder_.Read("future"), "made");
  EXPECT_EQ(fs::status(file).permissions(), mode);
  EXPECT_EQ(CountFiles(), 4);
}

TEST_F(WholeFileTest, ReplacesNoneUnlessAllAreWritten) {
  const FileToWrite first = {folder_.Write("first", "old"), Text("new")};
  const auto fail = [](int file) { return WriteAll(-file, "text", "second"); };
  for (const FileToWrite& second :
       {FileToWrite{folder_.PathOf("second"), fail},
        FileToWrite{folder_.PathOf("missing/second"), Text("new")},
        FileToWrite{folder_.path(), Text("new")}, FileToWrite{"/dev/full", Text("new")}}) {
    EXPECT_TRUE(absl::IsDataLoss(WriteFiles(std::array{first, second}))) << second.path;
    EXPECT_EQ(folder_.Read("first"), "old");
    EXPECT_EQ(CountFiles(), 1);
  }
}

TEST_F(WholeFileTest, WritesThroughTheNameOfAnOpenFileAtItsPosition) {
  const Descriptor log(open(folder_.Write("log", "").c_str(), O_WRONLY));
  ASSERT_TRUE(WriteAll(log.get(), "one ", "log").ok());
  ASSERT_TRUE(WriteFile({"/dev/fd/" + std::to_string(log.get()), Text("two ")}).ok());
  ASSERT_TRUE(WriteAll(log.get(), "three", "log").ok());
  const Descriptor reader(open(folder_.PathOf("log").c_str(), O_RDONLY));
  EXPECT_FALSE(WriteFile({"/dev/fd/" + std::to_string(reader.get()), Text("four")}).ok());
  EXPECT_EQ(folder_.Read("log"), "one two three");
}

FileFiller Raising(int signal) {
  return [signal](int file) {
    std::raise(signal);
    return WriteAll(file, "new", "file");
  };
}

TEST_F(WholeFileTest, AKilledProcessLeavesNothingBehind) {
  if (!Descriptor(open(folder_.path().c_str(), O_TMPFILE | O_RDWR, 0600)).is_open()) {
    GTEST_SKIP() << "this file system has no files without names";
  }
  const FileToWrite file = {folder_.Write("file", "old"), Raising(SIGKILL)};
  EXPECT_EXIT(WriteFile(file).IgnoreError(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(folder_.Read("file"), "old");
  EXPECT_EQ(CountFiles(), 1);
}

TEST_F(WholeFileTest, ASignalWaitsWhileATemporaryFileHasAName) {
  const FileToWrite file = {folder_.PathOf("file"), Raising(SIGTERM), folder_.PathOf("temporary")};
  EXPECT_EXIT(WriteFile(file).IgnoreError(), testing::KilledBySignal(SIGTERM), "");
  EXPECT_EQ(folder_.Read("file"), "new");
  EXPECT_EQ(CountFiles(), 1);
}

TEST_F(WholeFileTest, ReplacesAFileInAFolderThatTakesNoNewOnes) {
  const std::string file = folder_.Write("file", "old");
  fs::permissions(folder_.path(), fs::perms::owner_write, fs::perm_options::remove);
  for (const std::string text : {"a longer text", "short"}) {
    EXPECT_TRUE(WriteFile({file, Text(text)}).ok());
    EXPECT_EQ(folder_.Read("file"), text);
  }
  fs::permissions(folder_.path(), fs::perms::owner_write, fs::perm_options::add);
}

}  // namespace
}  // namespace ice
