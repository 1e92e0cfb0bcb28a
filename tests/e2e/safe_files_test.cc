// No command harms a file that it was not told to replace, or leaves one half written.

#include <string>

#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

using SafeFiles = IceTest;

TEST_F(SafeFiles, AFullDiskLeavesTheEarlierFileAndIsNamed) {
  for (const std::string option : {"--proof", "--svg"}) {
    folder_.Write("kept", "earlier");
    const Finished run = Shell("(ulimit -f 0; ice end.pbm start.pbm " + option +
                               " kept; echo $?) 2>&1 | cat; ls -A");
    EXPECT_EQ(run.out,
              "IMPOSSIBLE\nice: cannot write kept: File too large\n5\nend.pbm\nkept\nstart.pbm\n");
    EXPECT_EQ(folder_.Read("kept"), "earlier");
  }
}

TEST_F(SafeFiles, EveryProgramReportsStandardOutputThatMeetsALimit) {
  ASSERT_THAT(Shell("ice end.pbm start.pbm --proof why"), Answers("IMPOSSIBLE\n"));
  for (const std::string command : {"ice start.pbm end.pbm", "ice --help", "ipa3 generate 5",
                                    "ice-check end.pbm start.pbm why"}) {
    EXPECT_THAT(Shell("(ulimit -f 0; " + command + " > out; echo $?) 2>&1 | cat").out,
                HasSubstr("cannot write standard output: File too large\n5\n"))
        << command;
  }
}

TEST_F(SafeFiles, NoOutputReplacesAnInputOrTheCheckpoint) {
  const std::string board = folder_.Read("end.pbm");
  for (const std::string command :
       {"ice - start.pbm --proof end.pbm < end.pbm", "cat end.pbm | ice - start.pbm --svg end.pbm",
        "ice <(cat end.pbm) start.pbm --proof end.pbm"}) {
    EXPECT_THAT(Shell(command), FailsWith(2, "would overwrite the board end.pbm")) << command;
  }
  EXPECT_EQ(folder_.Read("end.pbm"), board);
  EXPECT_THAT(Shell("ice end.pbm start.pbm --proof saved/./checkpoint --checkpoint saved"),
              FailsWith(2, "would overwrite the checkpoint"));
  EXPECT_THAT(Shell("ice end.pbm start.pbm --proof out > out"), FailsWith(2, "a file of its own"));
}

class ResumedList : public IceTest {
 protected:
  // Stops a list in mid-line, runs `meanwhile`, and tries to finish the list.
  Finished Resume(const std::string& meanwhile) const {
    return Shell(R"(list="ipa3 generate 11 --kind fixed"; $list > whole
                    saving="$list --checkpoint saved --checkpoint-every 0.000001 --threads 1"
                    (ulimit -f 9000; $saving >> list 2> /dev/null)
                    )" +
                 meanwhile + "; cp list before; $saving >> list");
  }

  void ExpectRefused(const std::string& meanwhile, const std::string& message) const {
    EXPECT_THAT(Resume(meanwhile), FailsWith(2, message));
    EXPECT_THAT(Shell("cmp list before"), Answers(""));
  }
};

TEST_F(ResumedList, KeepsWhatWasAppendedMeanwhile) {
  ExpectRefused("echo notes >> list", "truncate -s 9216000 FILE");
}

TEST_F(ResumedList, KeepsWhatOnlyLooksLikeItsOwnMessage) {
  ExpectRefused("ipa3 count 5 --stats 2>> list > /dev/null", "truncate -s 9216000 FILE");
}

TEST_F(ResumedList, NoticesAChangedBeginning) {
  ExpectRefused("echo -n x | dd of=list conv=notrunc status=none", "does not begin with");
}

TEST_F(ResumedList, DropsItsOwnLastMessage) {
  EXPECT_THAT(Resume("$saving --stats --time-limit 0.000001 >> list 2>&1"), Answers(""));
  EXPECT_THAT(Shell("cmp list whole"), Answers(""));
}

}  // namespace
}  // namespace ice
