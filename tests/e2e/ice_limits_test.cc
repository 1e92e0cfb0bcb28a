#include <sys/stat.h>

#include <csignal>

#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

constexpr size_t kMebibyte = size_t{1} << 20;

// The puzzle a b is far too big to search to the end.
class IceLimits : public IceTest {
 protected:
  IceLimits() {
    Random random(1);
    const Board start = RandomBoard(16, 16, 90, random);
    Save("a", start);
    Save("b", Wander(start, 400, random));
  }
};

TEST_F(IceLimits, TheTimeLimitEndsASearch) {
  EXPECT_THAT(Shell("ice a b --shortest --time-limit 0.1"), FailsWith(3, "time limit"));
  EXPECT_THAT(Shell("ice explore a --time-limit 0.1"), FailsWith(3, "time limit"));
}

TEST_F(IceLimits, TheTimeLimitEndsAStalledRead) {
  ASSERT_EQ(mkfifo(folder_.PathOf("pipe").c_str(), 0600), 0);
  EXPECT_THAT(Ice({"pipe", "b", "--time-limit", "0.05"}), FailsWith(3, "time limit"));
}

TEST_F(IceLimits, TheTimeLimitNeverCutsAnAnswerShort) {
  // The answer outgrows the pipe. SIGALRM says that the time is up, once its first byte is out.
  EXPECT_THAT(Shell(R"(ice generate c d --size 100000x1 --bits 25000 --moves 25000 --seed 1
                       mkfifo pipe; ice c d --time-limit 1h > pipe &
                       { dd bs=1 count=1 status=none; kill -ALRM $!; cat; } < pipe > moves
                       wait $! && test $(wc -c < moves) -gt 70000 && ice verify c d moves)"),
              Answers(::testing::HasSubstr("OK")));
}

TEST_F(IceLimits, TheMemoryLimitEndsASearch) {
  for (const std::string job : {"explore a", "a b --engine search --shortest"}) {
    const Finished run = Shell("exec ice " + job + " --memory-limit 16M");
    EXPECT_THAT(run, FailsWith(3, "memory"));
    EXPECT_TRUE(kSanitized || run.peak_memory < 32 * kMebibyte) << run.peak_memory;
  }
}

TEST_F(IceLimits, TheMemoryLimitCountsTheBoards) {
  folder_.Write("huge", "P4 16384 16384\n");
  const Finished run = Ice({"huge", "huge", "--memory-limit", "8M"});
  EXPECT_THAT(run, FailsWith(3, "huge: the board takes 32"));
  EXPECT_TRUE(kSanitized || run.peak_memory < 16 * kMebibyte) << run.peak_memory;
}

TEST_F(IceLimits, MemoryThatTheSystemRefusesIsALimitToo) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers reserve terabytes of address space";
  folder_.Write("huge", "P4 16384 16384\n");
  EXPECT_THAT(Shell("ulimit -v 25000; ice huge huge"), FailsWith(3, "memory"));
}

TEST_F(IceLimits, ProgressOnATerminalIsErasedBeforeTheAnswer) {
  const Finished run = Shell("script -qec 'ice explore start.pbm --progress' /dev/null");
  EXPECT_THAT(run, Answers(::testing::MatchesRegex(".* s: .*\r\033\\[K[0-9]+\r\n")));
}

TEST_F(IceLimits, CtrlCEndsASearchWithNoOutput) {
  Process ice({"ice", "explore", "a", "--progress"}, {.folder = folder_.path()});
  ASSERT_TRUE(ice.WaitForLine("positions"));
  ice.Signal(SIGINT);
  EXPECT_THAT(ice.Wait(), FailsWith(128 + SIGINT, ""));
}

}  // namespace
}  // namespace ice
