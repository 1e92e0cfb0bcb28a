#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <filesystem>
#include <thread>

#include "common/cluster/settings/cluster_settings.h"
#include "common/cluster/settings/settings_file.h"
#include "common/cluster/settings/token.h"
#include "tests/support/scoped_variable.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Settings : public ::testing::Test {
 protected:
  static std::string ProblemWith(const ClusterFlags& flags) {
    return std::string(LoadClusterSettings(flags).status().message());
  }

  // Just long enough.
  static std::string Token(std::string beginning) {
    beginning.resize(32, '.');
    return beginning;
  }

  void WriteToken(const std::string& text, mode_t mode = 0600) const {
    chmod(folder_.Write("ice/token", text).c_str(), mode);
  }

  ScratchFolder folder_;
  ScopedVariable config_ = {"XDG_CONFIG_HOME", folder_.path()};
  ScopedVariable no_workers_ = {"ICE_WORKERS", ""};
  ScopedVariable no_coordinator_ = {"ICE_COORDINATOR", ""};
  ScopedVariable no_token_ = {"ICE_TOKEN", ""};
};

TEST_F(Settings, FlagsBeatTheEnvironmentWhichBeatsTheFiles) {
  EXPECT_TRUE(LoadClusterSettings({})->empty());
  folder_.Write("ice/workers", "filed\n");
  EXPECT_THAT(LoadClusterSettings({})->workers, ElementsAre(Address{"filed", kWorkerPort}));
  const ScopedVariable variable("ICE_COORDINATOR", "hub");
  EXPECT_EQ(LoadClusterSettings({})->coordinator, (Address{"hub", kCoordinatorPort}));
  EXPECT_TRUE(LoadClusterSettings({})->workers.empty());
  EXPECT_THAT(LoadClusterSettings({.workers = "typed:1"})->workers,
              ElementsAre(Address{"typed", 1}));
  EXPECT_TRUE(LoadClusterSettings({.workers = "typed:1", .local = true})->empty());
}

TEST_F(Settings, AreDecodedAsBoardsAre) {
  folder_.Write("ice/workers", std::string("\xFF\xFEh\0\r\0\n\0", 8));
  EXPECT_THAT(LoadClusterSettings({})->workers, ElementsAre(Address{"h", kWorkerPort}));
}

TEST_F(Settings, WorkersAndACoordinatorAtOneLevelAreAnError) {
  EXPECT_THAT(ProblemWith({.workers = "a", .coordinator = "b"}), HasSubstr("both"));
  folder_.Write("ice/workers", "a");
  folder_.Write("ice/coordinator", "b");
  EXPECT_THAT(ProblemWith({}), HasSubstr("both"));
  const ScopedVariable workers("ICE_WORKERS", "a");
  const ScopedVariable coordinator("ICE_COORDINATOR", "b");
  EXPECT_FALSE(CheckClusterFlags({}).ok());
}

TEST_F(Settings, TheWorkersFileMayComeFromAnyEditor) {
  folder_.Write("ice/workers", "\xEF\xBB\xBF# Room 2\r\n a:1 \r\n\r\nb  # The fast one\rc");
  EXPECT_THAT(LoadClusterSettings({})->workers,
              ElementsAre(Address{"a", 1}, Address{"b", kWorkerPort}, Address{"c", kWorkerPort}));
}

TEST_F(Settings, ABadLineIsNamedButOnlyOnceTheFileIsNeeded) {
  folder_.Write("ice/workers", "a\nb:x\n");
  EXPECT_TRUE(CheckClusterFlags({}).ok());
  EXPECT_THAT(ProblemWith({}), HasSubstr("ice/workers, line 2: \"b:x\""));
}

TEST_F(Settings, DaemonsThatStartTogetherCreateOnePrivateToken) {
  EXPECT_TRUE(absl::IsNotFound(FindToken().status()));
  std::vector<std::string> tokens(8);
  std::vector<std::jthread> daemons;
  daemons.reserve(tokens.size());
  for (std::string& token : tokens) {
    daemons.emplace_back([&token] { token = FindOrCreateToken().value_or(""); });
  }
  daemons.clear();
  EXPECT_THAT(tokens, Each(*FindToken()));
  EXPECT_EQ(tokens[0].size(), 64);
  struct stat file = {};
  ASSERT_EQ(stat(folder_.PathOf("ice/token").c_str(), &file), 0);
  EXPECT_EQ(file.st_mode & 0777, 0600);
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder_.PathOf("ice"))), 1);
}

TEST_F(Settings, TheTokenVariableBeatsTheFile) {
  WriteToken(" " + Token("filed") + "\r\n");
  EXPECT_EQ(*FindToken(), Token("filed"));
  const ScopedVariable variable("ICE_TOKEN", Token("typed"));
  EXPECT_EQ(*FindToken(), Token("typed"));
}

TEST_F(Settings, ABadTokenIsRefusedWithARemedyAndNotQuoted) {
  for (const std::string& text :
       {std::string("\n"), "hush\n" + Token("hush"), Token("hush").substr(0, 31)}) {
    WriteToken(text);
    for (const std::string& variable : {std::string(), text}) {
      const ScopedVariable token("ICE_TOKEN", variable);
      const absl::Status status = FindOrCreateToken().status();
      EXPECT_TRUE(absl::IsInvalidArgument(status));
      EXPECT_THAT(status.ToString(), AllOf(HasSubstr("openssl rand"), Not(HasSubstr("hush"))));
    }
  }
}

TEST_F(Settings, ATokenThatOthersCanReadOrChangeIsRefused) {
  for (const mode_t mode : {0640, 0604, 0620, 0602}) {
    WriteToken(Token("hush"), mode);
    EXPECT_THAT(FindOrCreateToken().status().ToString(), HasSubstr("chmod 600")) << mode;
  }
}

TEST_F(Settings, TheTimeAfterWhichASearchSpreadsIsChecked) {
  const ScopedVariable good("ICE_SPREAD_AFTER", "0.5");
  EXPECT_EQ(LoadClusterSettings({})->spread_after, absl::Milliseconds(500));
  for (const char* text : {"soon", "-1", "nan"}) {
    const ScopedVariable bad("ICE_SPREAD_AFTER", text);
    EXPECT_THAT(ProblemWith({}), HasSubstr("ICE_SPREAD_AFTER"));
  }
}

TEST(SettingsPath, IgnoresARelativeConfigHome) {
  const ScopedVariable home("HOME", "/home/user");
  const ScopedVariable config("XDG_CONFIG_HOME", "settings");
  EXPECT_EQ(SettingsPath("token"), "/home/user/.config/ice/token");
}

}  // namespace
}  // namespace ice
