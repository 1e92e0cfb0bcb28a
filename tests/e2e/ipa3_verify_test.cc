#include "absl/strings/str_cat.h"
#include "tests/e2e/ice_fixture.h"
#include "tests/support/naive_pieces.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Ipa3Verify = IceTest;

TEST_F(Ipa3Verify, AcceptsAnotherProgramsListOfEachKind) {
  for (const std::string kind : {"free", "one-sided", "fixed"}) {
    std::string list;
    for (const Shape& shape : NaivePieces(7, kind)) list.insert(0, LineOfShape(shape) + "\n");
    folder_.Write("list", list);
    EXPECT_THAT(Shell("ipa3 verify 7 list --kind " + kind),
                Answers(absl::StrCat("OK: ", NaivePieces(7, kind).size(),
                                     " pieces, 0 invalid, 0 repeated, 0 missing\n")));
  }
  EXPECT_THAT(Shell("ipa3 generate 9 | tac | ipa3 verify 9"), Answers(HasSubstr("OK: 1,204")));
}

TEST_F(Ipa3Verify, NamesWhyALineIsInvalid) {
  for (const auto& [line, why] : std::vector<std::pair<std::string, std::string>>{
           {"1111000000000000", "its length, 16, is not the square of 5"},
           {"0000011111000000000000000", "it is not shifted to the top left"},
           {"0111001100000000000000000", "it is not shifted to the top left"},
           {"1010011100000000000000000", "a row has a gap"},
           {"Done", "'D' is not 0 or 1"}}) {
    EXPECT_THAT(Shell("(ipa3 generate 5; echo " + line + ") | ipa3 verify 5 -"),
                FailsWith(1, "1 invalid (first on line 13: " + why + "), 0 repeated, 0 missing"));
  }
}

TEST_F(Ipa3Verify, GradesSeveralListsALineEach) {
  folder_.Write("ann", "111000000\n110100000\n");
  folder_.Write("bo", "110100000\n\n010110000\n110010000\n");
  folder_.Write("cy", "{\\rtf1 111000000}");
  const Finished run = Shell("ipa3 verify 3 ann bo cy none");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out,
              ::testing::MatchesRegex(
                  "ann: OK: 2 pieces, 0 invalid, 0 repeated, 0 missing\n"
                  "bo: WRONG: 0 invalid, 2 repeated .first on line 3: the piece of line 1., "
                  "1 missing .first: (111000000|100100100).\n"
                  "cy: MALFORMED: the file is in Rich Text Format .*\n"
                  "none: MALFORMED: cannot read none: No such file or directory\n"));
  EXPECT_THAT(Shell("ipa3 verify 3 cy"), FailsWith(2, "cy: the file is in Rich Text"));
  EXPECT_THAT(Shell("ipa3 verify 3 bo --json").out,
              AllOf(HasSubstr(R"("verdict": "wrong")"), HasSubstr(R"("repeated": 2)"),
                    HasSubstr(R"("first_invalid_line": null)")));
}

TEST_F(Ipa3Verify, CountsWhatIsMissingWithoutListingIt) {
  EXPECT_THAT(Shell("ipa3 verify 22 /dev/null --kind fixed"), FailsWith(1, "missing (first: "));
}

TEST_F(Ipa3Verify, AListThatCannotBeCheckedIsUndecided) {
  const Finished run = Shell("ipa3 generate 11 > a; ipa3 verify 11 a a --memory-limit 100K");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, HasSubstr("a: UNDECIDED: out of memory"));
}

TEST_F(Ipa3Verify, EachListGetsItsLineWhenTheTimeLimitEndsAStalledRead) {
  const Finished run = Shell("mkfifo a b; ipa3 verify 5 a b --time-limit 0.1");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, testing::MatchesRegex("a: UNDECIDED: .*\nb: UNDECIDED: .*time limit\n"));
}

}  // namespace
}  // namespace ice
