// The files of `ice generate`, its answer keys, and what it says about its walks.

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

class Generate : public IceTest {
 protected:
  Generate() { folder_.Write("block", "####\n####\n####\n"); }
};

TEST_F(Generate, ReplacesFilesOnlyWithForce) {
  const std::string recipe = " --size 9x9 --bits 30 --moves 5";
  for (const std::string files : {"block b", "a block", "a b --solution block"}) {
    EXPECT_THAT(Shell(absl::StrCat("ice generate ", files, recipe)),
                FailsWith(2, "block is there already"));
  }
  EXPECT_THAT(Shell("ice generate a b --from block --moves 1 --solution block --force"),
              FailsWith(2, "would overwrite"));
  EXPECT_EQ(folder_.Read("a") + folder_.Read("b") + folder_.Read("block"), "####\n####\n####\n");
  EXPECT_THAT(Shell("touch empty; ice generate block empty --force" + recipe), Answers(""));
  EXPECT_THAT(folder_.Read("block"), HasSubstr("P1 9 9"));
}

TEST_F(Generate, LeavesNoHalfOfAPuzzle) {
  for (const std::string files : {"a missing/b", "a b --solution /dev/full"}) {
    EXPECT_THAT(Shell("ice generate --size 9x9 --bits 30 --moves 5 " + files),
                FailsWith(5, "cannot write"));
    EXPECT_EQ(Shell("ls -A").out, "block\nend.pbm\nstart.pbm\n");
  }
}

TEST_F(Generate, NamesAMissingFolderBeforeItDoesAnyWork) {
  EXPECT_THAT(Shell("ice generate a missing/b --size 9x9 --bits 30 --hardest --memory-limit 1"),
              FailsWith(5, "cannot write missing/b"));
}

TEST_F(Generate, TheKeySolvesThePuzzle) {
  const auto verify = [&](const std::string& recipe) {
    return Shell("ice generate a b --force --solution key " + recipe + " && ice verify a b key");
  };
  EXPECT_THAT(verify("--size 20x20 --bits 99 --moves 70 --seed 1"),
              Answers("OK: solved in 70 moves\n"));
  EXPECT_THAT(verify("--size 6x6 --bits 8 --hardest --seed 4"),
              Answers("OK: solved in 20 moves\n"));
  EXPECT_THAT(verify("--to block --margin 3 --seed 1"), Answers(HasSubstr("OK")));
  EXPECT_THAT(folder_.Read("b"), HasSubstr("P1 10 9"));
  EXPECT_THAT(Shell("ice generate c block --to block --margin 3"), FailsWith(2, "another file"));
  EXPECT_THAT(Shell("ice generate c d --to block --margin 8000 --memory-limit 20M"),
              FailsWith(3, "memory limit"));
  EXPECT_THAT(verify("--size 20x20 --bits 99 --moves 1000000 --memory-limit 1M"),
              FailsWith(3, "memory limit"));
}

TEST_F(Generate, TheKeyOfAnImpossiblePuzzleIsACertificate) {
  // The first needs a search, the second windows, and the third is too large for either.
  for (const std::string recipe : {"--size 6x6 --bits 9 --seed 5", "--size 6x6 --bits 9 --seed 1",
                                   "--to block --margin 100 --moves 200000 --seed 1"}) {
    EXPECT_THAT(Shell("ice generate a b --force --impossible --solution key " + recipe +
                      "; ice-check a b key"),
                Answers("OK: the puzzle is impossible\n"));
  }
}

TEST_F(Generate, APictureWithOnlyTipsGetsAnImpossibleStartToo) {
  for (const char* diamond : {"..#..\n.###.\n#####\n.###.\n..#..", ".##.\n####\n####\n.##."}) {
    folder_.Write("diamond", diamond);
    EXPECT_THAT(Shell("ice generate a b --force --to diamond --margin 9 --moves 200000 --seed 1 "
                      "--impossible --solution key; ice-check a b key && grep -c ^gaps key"),
                Answers("OK: the puzzle is impossible\n1\n"));
  }
}

TEST_F(Generate, SaysWhenAWalkEndsEarlyOrCannotBegin) {
  folder_.Write("pair", "#...#\n");
  EXPECT_THAT(Shell("ice generate a b --from pair --moves 9"),
              FailsWith(0, "ended early, after 1 of 9 moves"));
  EXPECT_THAT(Shell("ice generate c d --to block"), FailsWith(0, "--margin"));
}

// On this board most walks are stuck from the start, so the puzzle comes from a later try.
TEST_F(Generate, ASeedGivesThePuzzleThatItAlwaysGave) {
  EXPECT_THAT(Shell("ice generate a b --size 40x30 --bits 2 --moves 1 --seed 7; cat a b | cksum"),
              Answers("2189733527 4818\n"));
}

}  // namespace
}  // namespace ice
