#include "common/checkpoint/checked_spill.h"

#include <filesystem>
#include <fstream>
#include <string>

#include "common/base/random.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

// Spill files have no names, so this finds them among the process's descriptors.
void ZeroFirstPages(const ScratchFolder& folder) {
  const std::filesystem::path place = std::filesystem::canonical(folder.path());
  for (const auto& descriptor : std::filesystem::directory_iterator("/proc/self/fd")) {
    std::error_code closed;
    if (std::filesystem::read_symlink(descriptor, closed).parent_path() != place) continue;
    std::fstream(descriptor.path()) << std::string(4096, '\0');
  }
}

TEST(CheckedSpill, GivesBackWhatWasWrittenUntilTheDiskLosesSome) {
  const ScratchFolder folder;
  const auto file = SpillFile::Create(folder.path()).value();
  CheckedSpill spill(*file);
  Random random(1);
  std::string written;
  while (written.size() < 5 * SpillFile::kBlockBytes) {
    const std::string more(random.Below(2 << random.Below(17)),
                           static_cast<char>(random.Between(1, 100)));
    ASSERT_TRUE(spill.Append(more).ok());
    written += more;
    const size_t offset = written.size() / 2 / SpillFile::kBlockBytes * SpillFile::kBlockBytes;
    std::string read(written.size() - offset, '?');
    ASSERT_TRUE(spill.Read(offset, read).ok());
    ASSERT_TRUE(read == written.substr(offset));
  }
  ZeroFirstPages(folder);
  EXPECT_TRUE(absl::IsDataLoss(spill.Read(0, written)));
}

}  // namespace
}  // namespace ice
