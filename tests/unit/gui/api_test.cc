#include "cli/gui/api.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ApiTest : public ::testing::Test {
 protected:
  // The reply, or the error's code and message.
  std::string Call(absl::string_view action, absl::string_view body = "{}") {
    const absl::StatusOr<std::string> reply = api_.Call(action, body);
    return reply.ok() ? *reply : reply.status().ToString();
  }

  std::string Send(absl::string_view action, absl::string_view bytes) {
    return Call(action,
                absl::StrCat(R"({"name": "f", "base64": ")", absl::Base64Escape(bytes), "\"}"));
  }

  Api api_{
      Game(ExamplePuzzle(), [](absl::string_view) { return absl::OkStatus(); }),
      [](const Puzzle&, int, const std::stop_token&) { return GaveUp{absl::CancelledError("")}; },
      {.name = "caf\xE9.pbm"}};
};

TEST_F(ApiTest, AMoveReturnsTheNewPositionAndItsSlides) {
  const std::vector legal = {Slide{{1, 0}, {1, 1}}, Slide{{1, 2}, {1, 1}}};
  EXPECT_THAT(Call("move", R"({"x": 3, "y": 0, "direction": "W"})"),
              AllOf(HasSubstr(R"("position":["##...","....#",".#..."])"),
                    HasSubstr(PackSlides(legal, 5)), HasSubstr(R"("recent":[[3,0,"W",1,0]])")));
}

TEST_F(ApiTest, AStepWithoutASolutionChangesNothing) {
  EXPECT_THAT(Call("step"), HasSubstr(R"("steps":0)"));
}

TEST_F(ApiTest, ANameThatIsNotUtf8StaysText) {
  EXPECT_THAT(Call("state"), HasSubstr("caf\uFFFD.pbm"));
}

TEST_F(ApiTest, SavesABoardInTheAssignmentsLayout) {
  EXPECT_EQ(Call("pbm", R"({"board": ["#.", ".#"]})"), R"({"pbm":"P1 2 2\n1 0\n0 1\n"})");
}

TEST_F(ApiTest, RefusesAMalformedMove) {
  for (const char* body :
       {"", "[", "7", "{}", R"({"x": "3", "y": 0, "direction": "W"})",
        R"({"x": 4294967299, "y": 0, "direction": "W"})", R"({"x": 3, "y": -1, "direction": "W"})",
        R"({"x": 3, "y": 0, "direction": "West"})"}) {
    EXPECT_THAT(Call("move", body), HasSubstr("INVALID_ARGUMENT: a move needs")) << body;
  }
}

TEST_F(ApiTest, RefusesAMalformedBoardAndKeepsTheGame) {
  for (const char* start : {"null", "[]", R"([""])", R"(["#", "##"])", R"(["#", 1])", R"(["x"])",
                            R"("#")", R"(["#."])"}) {
    EXPECT_THAT(Call("load", absl::StrCat(R"({"end": ["#"], "start": )", start, "}")),
                HasSubstr("INVALID_ARGUMENT"))
        << start;
  }
  EXPECT_THAT(Call("state"), HasSubstr(R"("start":["#..#.",)"));
}

TEST_F(ApiTest, RefusesABoardTooLargeToDraw) {
  EXPECT_THAT(Call("pbm", absl::StrCat(R"({"board": [")", std::string(1025, '.'), R"("]})")),
              HasSubstr("1025x1 is too large to draw"));
}

TEST_F(ApiTest, TellsBoardsPicturesAndMovesApart) {
  EXPECT_THAT(Send("read", "# a\nP1 2 1 1 0"), HasSubstr(R"("board":["#."])"));
  EXPECT_THAT(Send("read", "#.\n"), HasSubstr(R"("board":["#."])"));
  EXPECT_EQ(Send("read", "# a\n3 0 W\n"), R"({"kind":"moves"})");
  EXPECT_THAT(Send("read", "P2 3 1 2 0 1 2"), HasSubstr(R"("kind":"picture")"));
  EXPECT_THAT(Send("read", "GIF89a"), HasSubstr("f: the file is a GIF"));
  EXPECT_THAT(Send("read", std::string(1025, '.')), HasSubstr("too large to draw"));
  EXPECT_THAT(Call("read", R"({"name": "f", "base64": "?"})"), HasSubstr("INVALID_ARGUMENT"));
}

TEST_F(ApiTest, WatchesAListAsFarAsItIsLegal) {
  EXPECT_THAT(Send("watch", "3 0 W\n1 2 S\n1 2 N\n"),
              AllOf(HasSubstr(R"("cell":[1,2])"), HasSubstr("f: move 2 (1 2 S) is illegal")));
  EXPECT_THAT(Call("slides"), HasSubstr(absl::Base64Escape({"\3\0\1\0", 4})));
  Call("seek", R"({"recording": 1, "step": 7})");
  Call("seek", R"({"recording": 0, "step": 0})");
  EXPECT_THAT(Call("state"), HasSubstr(R"("recent":[[3,0,"W",1,0]])"));
  EXPECT_THAT(Send("watch", "IMPOSSIBLE\n"), HasSubstr("no moves to watch"));
  EXPECT_THAT(Send("watch", "3 0 X\n"), HasSubstr("f: line 1"));
  EXPECT_THAT(Call("state"), HasSubstr(R"("steps":1)"));
}

TEST_F(ApiTest, AScatteredPuzzleComesWithItsSolution) {
  const Json end = {".....", ".###.", ".#.#.", "....."};
  Json puzzle = Json::parse(Call("scatter", Json{{"end", end}}.dump()));
  puzzle["end"] = end;
  EXPECT_NE(puzzle["start"], end);
  EXPECT_THAT(Call("judge", puzzle.dump()), HasSubstr("winnable"));
  Call("load", puzzle.dump());
  Call("solution");
  Call("seek", R"({"recording": 1, "step": 1000})");
  EXPECT_THAT(Call("state"), HasSubstr(R"("status":"solved")"));
  EXPECT_THAT(Call("scatter", R"({"end": ["#.#"]})"), HasSubstr("No move can lead"));
}

TEST_F(ApiTest, RefusesAnUnknownAction) { EXPECT_THAT(Call("cheat"), HasSubstr("NOT_FOUND")); }

}  // namespace
}  // namespace ice
