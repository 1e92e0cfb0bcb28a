#include "cli/grade/grade.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/input.h"

namespace ice {
namespace {

using Json = nlohmann::ordered_json;

// In the order of Mark.
constexpr std::array kMarkNames = {"ok", "wrong", "malformed", "undecided"};

const char* NameOf(Mark mark) { return kMarkNames[static_cast<size_t>(mark)]; }

// A file's name must not be able to forge a line of the report.
std::string OnOneLine(const std::string& text) {
  return std::ranges::any_of(text, absl::ascii_iscntrl) ? absl::Utf8SafeCEscape(text) : text;
}

// For a report that names the file already.
std::string BareReason(const Grade& grade) {
  return std::string(absl::StripPrefix(grade.reason, Input::NameOf(grade.file) + ": "));
}

std::string FormatLines(std::span<const Grade> grades) {
  std::string text;
  for (const Grade& grade : grades) {
    absl::StrAppend(&text, OnOneLine(grade.file), ": ", absl::AsciiStrToUpper(NameOf(grade.mark)),
                    ": ", OnOneLine(BareReason(grade)), "\n");
  }
  return text;
}

Json DetailToJson(std::monostate /*unknown*/) { return nullptr; }
Json DetailToJson(const auto& value) { return value; }

std::string FormatJson(std::span<const Grade> grades) {
  Json list = Json::array();
  for (const Grade& grade : grades) {
    Json object = {{"file", grade.file}, {"verdict", NameOf(grade.mark)}};
    for (const auto& [name, detail] : grade.details) {
      object[name] = std::visit([](const auto& value) { return DetailToJson(value); }, detail);
    }
    object["reason"] = BareReason(grade);
    list.push_back(std::move(object));
  }
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

ExitStatus StatusOfAll(std::span<const Grade> grades) {
  if (grades.size() == 1) return grades.front().status;
  if (std::ranges::count(grades, Mark::kUndecided, &Grade::mark) > 0) return ExitStatus::kGaveUp;
  const bool all_right = std::ranges::count(grades, Mark::kOk, &Grade::mark) == std::ssize(grades);
  return all_right ? ExitStatus::kAnswered : ExitStatus::kWrongAnswer;
}

}  // namespace

void Grade::MarkRight(std::string why) {
  mark = Mark::kOk;
  reason = std::move(why);
  status = ExitStatus::kAnswered;
}

void Grade::MarkWrong(std::string why) {
  mark = Mark::kWrong;
  reason = std::move(why);
  status = ExitStatus::kWrongAnswer;
}

void Grade::MarkUnchecked(const absl::Status& why) {
  status = ExitStatusFor(why);
  mark = status == ExitStatus::kBadInput ? Mark::kMalformed : Mark::kUndecided;
  reason = std::string(why.message());
}

GradeReport ReportGrades(absl::string_view program, std::span<const Grade> grades, bool json) {
  GradeReport report;
  report.status = StatusOfAll(grades);
  if (json || grades.size() > 1) {
    report.output = json ? FormatJson(grades) : FormatLines(grades);
  } else if (grades.front().mark == Mark::kOk) {
    report.output = absl::StrCat("OK: ", grades.front().reason, "\n");
  } else {
    report.remarks = absl::StrCat(program, ": ", grades.front().reason, "\n");
  }
  return report;
}

absl::Status CheckOnePipedAnswer(std::span<const std::string> paths) {
  if (std::ranges::count(paths, "-") <= 1) return absl::OkStatus();
  return absl::InvalidArgumentError("only one answer can come from standard input");
}

}  // namespace ice
