#include "cli/ice/grade.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace ice {
namespace {

// In the order of Mark.
constexpr std::array kMarkNames = {"ok", "wrong", "malformed", "undecided"};

const char* NameOf(Mark mark) { return kMarkNames[static_cast<size_t>(mark)]; }

// A file's name must not be able to forge a line of the report.
std::string OnOneLine(const std::string& text) {
  return std::ranges::any_of(text, absl::ascii_iscntrl) ? absl::Utf8SafeCEscape(text) : text;
}

}  // namespace

std::string FormatGrades(std::span<const Grade> grades) {
  std::string text;
  for (const Grade& grade : grades) {
    absl::StrAppend(&text, OnOneLine(grade.file), ": ", absl::AsciiStrToUpper(NameOf(grade.mark)),
                    ": ", OnOneLine(grade.reason), "\n");
  }
  return text;
}

std::string FormatGradesAsJson(std::span<const Grade> grades) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const Grade& grade : grades) {
    list.push_back({{"file", grade.file},
                    {"verdict", NameOf(grade.mark)},
                    {"moves", grade.moves ? Json(*grade.moves) : Json()},
                    {"claims_impossible", grade.claims_impossible},
                    {"reason", grade.reason}});
  }
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

ExitStatus StatusOfAll(std::span<const Grade> grades) {
  if (std::ranges::count(grades, Mark::kUndecided, &Grade::mark) > 0) return ExitStatus::kGaveUp;
  const bool all_right = std::ranges::count(grades, Mark::kOk, &Grade::mark) == std::ssize(grades);
  return all_right ? ExitStatus::kAnswered : ExitStatus::kWrongMoves;
}

}  // namespace ice
