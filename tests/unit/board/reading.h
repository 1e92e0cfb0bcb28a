// For the tests of the board readers.

#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "common/board/board_file.h"
#include "tests/support/boards.h"

namespace ice {

inline Board Corner() { return Draw({"#.#", "..#"}); }

inline Board Parsed(const std::string& bytes) {
  const absl::StatusOr<Board> board = ParseBoard(bytes, "a.pbm");
  EXPECT_TRUE(board.ok()) << board.status() << " for " << bytes.substr(0, 80);
  return board.value_or(Board());
}

inline std::string Refusal(const std::string& bytes) {
  const absl::Status status = ParseBoard(bytes, "a.pbm").status();
  EXPECT_TRUE(absl::IsInvalidArgument(status)) << status << " for " << bytes.substr(0, 80);
  EXPECT_THAT(std::string(status.message()), ::testing::StartsWith("a.pbm: "));
  return std::string(status.message());
}

}  // namespace ice
