// One certificate for each of the checker's conditions, which fails that condition first.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "common/proof/certificate/position_list.h"
#include "tests/support/boards.h"
#include "tests/unit/proof/certificate/helpers.h"

namespace ice {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

std::string Wrap(const std::string& steps) { return "ice-certificate 1\n" + steps + "\nend\n"; }

std::string JudgeSteps(const Puzzle& puzzle, const std::string& steps) {
  return Judge(puzzle, Wrap(steps));
}

std::string Repeat(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

Puzzle BitAppears() { return {Draw({"#.#"}), Draw({"###"})}; }
Puzzle OneSlide() { return {Draw({"#..#"}), Draw({"..##"})}; }
Puzzle GapSplits() { return {Draw({"##..#"}), Draw({"#.#.#"})}; }

TEST(ConditionsTest, TheFrameIsRequired) {
  const Puzzle puzzle = BitAppears();
  EXPECT_EQ(JudgeSteps(puzzle, "count 2 3"), kAccepted);
  EXPECT_EQ(Judge(puzzle, ""), "1: the certificate is cut short");
  EXPECT_EQ(Judge(puzzle, "proof 1\ncount 2 3\nend\n"), "1: this is not a certificate");
  EXPECT_EQ(Judge(puzzle, "ice-certificate 2\ncount 2 3\nend\n"),
            "1: this checker reads only version 1");
  EXPECT_EQ(Judge(puzzle, "ice-certificate 1\ncount 2 3\n"), "3: the certificate is cut short");
  EXPECT_EQ(Judge(puzzle, "ice-certificate 1\nend\n"), "2: the step is unknown or out of place");
  EXPECT_EQ(JudgeSteps(puzzle, "count 2 3\ncount 2 3"), "3: `end` must follow the conclusion");
  EXPECT_EQ(JudgeSteps(puzzle, "count 2 3\nend"), "4: there is text after `end`");
  EXPECT_EQ(JudgeSteps(puzzle, "no-path 1 0"), "2: the step is unknown or out of place");
}

TEST(ConditionsTest, AnEditorMayChangeTheWhiteSpace) {
  EXPECT_EQ(Judge(BitAppears(), "\r\nice-certificate 1 \r\n\r\n  count\t2  3\r\nend"), kAccepted);
}

TEST(ConditionsTest, WordsAreWellFormed) {
  const Puzzle puzzle = BitAppears();
  EXPECT_EQ(JudgeSteps(puzzle, "count 2 3 4"), "2: the line has words left over");
  for (const char* step : {"count 2", "count 2 -3", "count 2 3x", "count +2 3"}) {
    EXPECT_EQ(JudgeSteps(puzzle, step), "2: a whole number is missing") << step;
  }
  for (const char* step : {"hull 3 0", "hull 0 1", "hull 4294967297 0"}) {
    EXPECT_EQ(JudgeSteps(puzzle, step), "2: a cell is out of bounds") << step;
  }
  EXPECT_EQ(JudgeSteps(puzzle, "part 2 0 1 0"), "2: the corners are in the wrong order");
  EXPECT_EQ(JudgeSteps({Board(1, 2), Board(1, 2)}, "part 0 1 0 0"),
            "2: the corners are in the wrong order");
  EXPECT_EQ(JudgeSteps(puzzle, "positions up 0"), "2: `forward` or `backward` is missing");
}

TEST(ConditionsTest, ASmallFileCannotUnpackIntoALongWait) {
  const Puzzle puzzle = BitAppears();
  const auto judge_packed = [&](const std::string& steps) {
    return Judge(puzzle, CompressFrame(Wrap(steps)).value());
  };
  EXPECT_EQ(judge_packed("count 2 3"), kAccepted);
  EXPECT_EQ(judge_packed("count 2 00000000000000003"), "2: a word is too long");
  EXPECT_EQ(judge_packed("count 2 3" + std::string(5 << 20, '0')), "2: the line is too long");
  for (const char space : {' ', '\n'}) {
    EXPECT_THAT(judge_packed(std::string(70'000, space) + "count 2 3"),
                EndsWith("there is too much white space"));
  }
}

TEST(ConditionsTest, CompressedDataIsWhole) {
  const std::string packed = CompressFrame(Wrap("count 2 3")).value();
  for (size_t size = 4; size < packed.size(); ++size) {
    EXPECT_THAT(Judge(BitAppears(), packed.substr(0, size)), HasSubstr("damaged or cut short"));
  }
  std::string damaged = packed;
  damaged.back() ^= 1;
  EXPECT_THAT(Judge(BitAppears(), damaged), HasSubstr("damaged or cut short"));
}

TEST(ConditionsTest, APartSharesNoLineWithTheRestOfTheHull) {
  const Puzzle apart = {Draw({"#.#.", "...#"}), Draw({"###.", "...."})};
  EXPECT_EQ(JudgeSteps(apart, "part 0 0 2 0\ncount 2 3"), kAccepted);
  const std::string flaw = "2: bits outside the part can come in line with it";
  EXPECT_EQ(JudgeSteps(OneSlide(), "part 0 0 1 0\ncount 1 0"), flaw);
  EXPECT_EQ(JudgeSteps(OneSlide(), "part 2 0 3 0\ncount 1 2"), flaw);
  EXPECT_EQ(JudgeSteps({Draw({"#", ".", "#"}), Draw({".", "#", "#"})}, "part 0 0 0 0\ncount 1 0"),
            flaw);
  // No bit is in line with the part yet, but one can get there.
  const Puzzle visited = {Draw({"..#", "#..", "..#"}), Draw({"...", ".##", "..#"})};
  EXPECT_EQ(JudgeSteps(visited, "part 0 1 0 1\ncount 1 0"), flaw);
}

TEST(ConditionsTest, CountsAreTrueAndDiffer) {
  EXPECT_EQ(JudgeSteps(OneSlide(), "count 1 2"), "2: the start has another number of bits");
  EXPECT_EQ(JudgeSteps(OneSlide(), "count 2 1"), "2: the end has another number of bits");
  EXPECT_EQ(JudgeSteps(OneSlide(), "count 2 2"), "2: the numbers of bits are equal");
}

TEST(ConditionsTest, ABitOfTheEndIsOutsideTheHull) {
  EXPECT_EQ(JudgeSteps({Draw({"#.#."}), Draw({"#..#"})}, "hull 3 0"), kAccepted);
  const Puzzle puzzle = {Draw({"#.#."}), Draw({".##."})};
  EXPECT_EQ(JudgeSteps(puzzle, "hull 3 0"), "2: the end has no bit on the cell");
  EXPECT_EQ(JudgeSteps(puzzle, "hull 1 0"), "2: the cell is in the hull");
}

TEST(ConditionsTest, OnlyASideGainsNoBit) {
  EXPECT_EQ(JudgeSteps(BitAppears(), "gain 0 0 2 0 2 3"), kAccepted);
  const Puzzle inward = {Draw({"#", ".", "#"}), Draw({".", "#", "#"})};
  EXPECT_EQ(JudgeSteps(inward, "gain 0 1 0 1 0 1"), "2: the line is not a whole side of the board");
  EXPECT_EQ(JudgeSteps(OneSlide(), "gain 0 0 3 0 1 2"),
            "2: the start has another number of bits on the side");
  EXPECT_EQ(JudgeSteps(OneSlide(), "gain 0 0 3 0 2 3"),
            "2: the end has another number of bits on the side");
  EXPECT_EQ(JudgeSteps(OneSlide(), "gain 0 0 3 0 2 2"), "2: the side gains no bit");
  EXPECT_EQ(JudgeSteps(inward, "gain 0 0 0 0 1 0"), "2: the side gains no bit");
}

TEST(ConditionsTest, GapsDoNotFit) {
  EXPECT_EQ(JudgeSteps(GapSplits(), "gaps 0 0 4 0"), kAccepted);
  EXPECT_EQ(JudgeSteps({Draw({".#.#"}), Draw({"##.."})}, "gaps 0 0 3 0"), kAccepted);
  EXPECT_EQ(JudgeSteps({Draw({"#.#."}), Draw({"..##"})}, "gaps 0 0 3 0"), kAccepted);
  EXPECT_EQ(JudgeSteps(OneSlide(), "gaps 0 0 3 0"), "2: the gaps fit");
  EXPECT_EQ(JudgeSteps({Draw({"..", "##"}), Draw({"..", "##"})}, "gaps 0 0 1 0"),
            "2: the gaps fit");
}

TEST(ConditionsTest, NoMoveCanBeLast) {
  EXPECT_EQ(JudgeSteps(GapSplits(), "no-last-move"), kAccepted);
  EXPECT_EQ(JudgeSteps({Draw({"#.#"}), Draw({"#.#"})}, "no-last-move"), "2: no move is needed");
  EXPECT_EQ(JudgeSteps(OneSlide(), "no-last-move"), "2: a move can be last");
}

TEST(ConditionsTest, ABitOfTheStartIsNoOrigin) {
  EXPECT_EQ(JudgeSteps(GapSplits(), "origins 1 0"), kAccepted);
  const Puzzle puzzle = {Draw({"#.#", "..."}), Draw({".##", "..."})};
  EXPECT_EQ(JudgeSteps(puzzle, "origins 0 0"), "2: the cell is an origin of the end");
  EXPECT_EQ(JudgeSteps(puzzle, "origins 0 1"), "2: the start has no bit on the cell");
}

TEST(ConditionsTest, EachStepOfAChainDeletesWhatItSays) {
  // The last cell must keep its bit, so its two slides go.
  const std::string region = "region 0 0 3 0\n";
  EXPECT_EQ(JudgeSteps(OneSlide(), region + "window 2 3 0\nno-path 0 0"),
            "4: the window has a path");
  EXPECT_EQ(JudgeSteps(OneSlide(), region + "window 3 3 0\nno-path 0 0"),
            "3: the step deletes another number of slides");
  EXPECT_EQ(JudgeSteps(OneSlide(), region + "window 2 3 0\nwindow 0 3 0\nno-path 0 0"),
            "4: the step deletes no slide");
}

TEST(ConditionsTest, RegionsAndWindowsAreBounded) {
  EXPECT_EQ(JudgeSteps(GapSplits(), "region 0 0 4 0\nno-path 0 0 1 0 2 0 3 0 4 0"), kAccepted);
  const Puzzle wide = {Board(63, 1), Board(63, 1)};
  EXPECT_EQ(JudgeSteps(wide, "region 0 0 62 0\nno-path 0 0"), "2: the region is too large");
  const Puzzle tall = {Board(1, 63), Board(1, 63)};
  EXPECT_EQ(JudgeSteps(tall, "region 0 0 0 62\nno-path 0 0"), "2: the region is too large");
  EXPECT_EQ(JudgeSteps(tall, "region 0 1 0 62\nno-path 0 0"), "3: a cell is out of bounds");
  const std::string region = "region 1 0 62 0\n";
  EXPECT_EQ(JudgeSteps(wide, region + "no-path 0 0"), "3: a cell is out of bounds");
  EXPECT_EQ(JudgeSteps(wide, region + "no-path 1 0 1 0"), "3: a cell is named twice");
  std::string cells;
  for (int x = 1; x <= 25; ++x) {
    cells += " " + std::to_string(x) + " 0";
    if (x != 17 && x != 25) continue;
    EXPECT_EQ(JudgeSteps(wide, absl::StrCat(region, x == 17 ? "table" : "no-path", cells)),
              "3: the window has too many cells");
  }
  EXPECT_EQ(JudgeSteps(wide, region + Repeat("table 1 0\n", 33)), "35: there are too many tables");
}

TEST(ConditionsTest, PositionsAreClosedAndLackTheOtherEnd) {
  // From ##..# the search reaches #..## and ###.., and from the first of those ..###.
  const auto judge = [](const std::string& steps) { return JudgeSteps(GapSplits(), steps); };
  EXPECT_EQ(judge("positions forward 3\n1 3\n0 2\n0 1 3 4"), kAccepted);
  EXPECT_EQ(judge("positions backward 0"), kAccepted);
  EXPECT_EQ(judge("positions forward 0"), "2: a neighbour of this position is not listed");
  EXPECT_EQ(judge("positions forward 2\n1 3\n1 2 3 4"),
            "3: a neighbour of this position is not listed");
  EXPECT_EQ(judge("positions forward 1\n1 2"), "3: the positions include the puzzle's other end");
  EXPECT_EQ(judge("positions forward 2\n1 3\n1 3"), "4: a position is listed twice");
  EXPECT_EQ(judge("positions forward 1\n3 1"), "3: a position's cells are out of order");
  EXPECT_EQ(judge("positions forward 1\n1 5"), "3: a position has a cell that is off the board");
  EXPECT_EQ(judge("positions forward 1\n3"), "3: a position has another number of bits");
  EXPECT_EQ(judge("positions forward 9999999999999999\n1 3"), "4: a whole number is missing");
  EXPECT_EQ(JudgeSteps(OneSlide(), "positions backward 0"),
            "2: a neighbour of this position is not listed");
  EXPECT_EQ(JudgeSteps({Draw({"#"}), Draw({"#"})}, "positions forward 0"),
            "2: the positions include the puzzle's other end");
}

}  // namespace
}  // namespace ice
