// What `ice verify` and `ipa3 verify` make of an answer, and how they report it.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/base/exit_status.h"

namespace ice {

enum class Mark : uint8_t {
  kOk,
  kWrong,
  kMalformed,  // Or unreadable.
  kUndecided,  // A limit was reached first, which says nothing about the answer.
};

// The reason of a grade that the time limit has left undecided.
inline constexpr const char* kNotCheckedInTime = "not checked within the time limit";

// A value for a grade book. The first alternative is JSON's null.
using GradeDetail = std::variant<std::monostate, bool, int64_t, std::string>;

struct Grade {
  void MarkRight(std::string why);
  void MarkWrong(std::string why);
  void MarkUnchecked(const absl::Status& why);  // Malformed for bad input, otherwise undecided.

  std::string file;
  Mark mark = Mark::kUndecided;
  std::string reason = {};
  ExitStatus status = ExitStatus::kGaveUp;  // What the program exits with, given only this answer.

  // Further members of the answer's JSON object, by name.
  std::vector<std::pair<std::string, GradeDetail>> details = {};
};

struct GradeReport {
  std::string output;   // For standard output.
  std::string remarks;  // For standard error.
  ExitStatus status = ExitStatus::kAnswered;
};

// Several grades get a line each, such as "ann.txt: OK: solved in 2 moves". Their status is kGaveUp
// if any is undecided, and otherwise kWrongAnswer unless all are right. A single grade is a line
// that begins with "OK", or else an error of `program`. With `json` the output is always an array.
GradeReport ReportGrades(absl::string_view program, std::span<const Grade> grades, bool json);

// InvalidArgument if "-" is among the paths more than once.
absl::Status CheckOnePipedAnswer(std::span<const std::string> paths);

}  // namespace ice
