#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "tests/e2e/ice_fixture.h"
#include "tests/support/daemons.h"
#include "tests/support/search_cases.h"

namespace ice {

// Status 0, this output, and one line on standard error: a warning that contains `text`.
MATCHER_P2(AnswersWithOneWarning, output, text, "") {
  return arg.status == 0 && arg.out == output && std::ranges::count(arg.err, '\n') == 1 &&
         arg.err.starts_with("ice: warning: ") && arg.err.find(text) != std::string::npos;
}

// Runs `ice` in a lab whose home folder holds the boards start, end, million, vast and vast_end.
class LabTest : public ::testing::Test {
 protected:
  LabTest() {
    lab_.home().Write("start", FormatPbm(ExamplePuzzle().start));
    lab_.home().Write("end", FormatPbm(ExamplePuzzle().end));
    lab_.home().Write("million", FormatPbm(BoardWithAMillionPositions()));
    lab_.home().Write("vast", FormatPbm(PuzzleBeyondSearch().start));
    lab_.home().Write("vast_end", FormatPbm(PuzzleBeyondSearch().end));
  }

  // `arguments` are separated by spaces.
  Process StartIce(const std::string& arguments) const {
    return Process(absl::StrSplit("ice " + arguments, ' '), lab_.surroundings());
  }
  Finished Ice(const std::string& arguments) const { return StartIce(arguments).Wait(); }
  Finished Shell(const std::string& script) const { return RunShell(script, lab_.surroundings()); }

  std::string OnWorkers() const { return " --workers " + lab_.WorkerList(); }
  std::string OnAllWorkers() const { return OnWorkers() + " --peer-timeout " + kLongPeerTimeout; }
  std::string MillionCount() const { return Ice("explore million --local").out; }

  bool StatusComesToShow(const std::string& cluster, const std::string& pattern) const {
    return ComesToShow("status" + cluster, pattern);
  }

  // Whether `ice ARGUMENTS`, run again and again, comes to print a match for `pattern`.
  bool ComesToShow(const std::string& arguments, const std::string& pattern) const {
    for (const absl::Time end = absl::Now() + Process::kPatience; absl::Now() < end;) {
      if (::testing::Value(Ice(arguments).out, ::testing::ContainsRegex(pattern))) {
        return true;
      }
    }
    return false;
  }

  Lab lab_;
};

}  // namespace ice
