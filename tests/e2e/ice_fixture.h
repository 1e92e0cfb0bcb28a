#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "common/board/board_file.h"
#include "common/board/pbm.h"
#include "tests/support/boards.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

namespace ice {

// Status 0, this output, and nothing on standard error.
MATCHER_P(Answers, output, "") {
  return arg.status == 0 && arg.err.empty() && ::testing::Value(arg.out, output);
}

// This status, a message that contains `text`, and nothing on standard output.
MATCHER_P2(FailsWith, status, text, "") {
  return arg.status == status && arg.out.empty() && arg.err.find(text) != std::string::npos;
}

// Runs `ice` in a folder that holds the assignment's example as start.pbm and end.pbm.
class IceTest : public ::testing::Test {
 protected:
  static constexpr const char* kExampleMoves = "3 0 W\n1 2 N\n";

  IceTest() {
    Save("start.pbm", ExamplePuzzle().start);
    Save("end.pbm", ExamplePuzzle().end);
  }

  void Save(const std::string& name, const Board& board) const {
    folder_.Write(name, FormatPbm(board));
  }

  Finished Ice(std::vector<std::string> arguments, const std::string& input = "") const {
    arguments.insert(arguments.begin(), "ice");
    return RunProgram(arguments, {.input = input, .folder = folder_.path()});
  }

  Finished Shell(const std::string& script) const {
    return RunShell(script, {.folder = folder_.path()});
  }

  ScratchFolder folder_;
};

}  // namespace ice
