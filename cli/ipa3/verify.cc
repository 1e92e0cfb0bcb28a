#include "cli/ipa3/verify.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/polyomino/farm/farm.h"
#include "common/polyomino/piece/piece_file.h"
#include "common/program/progress_line.h"
#include "common/program/time_limit.h"

namespace ice::polyomino {
namespace {

// What is wrong with one list.
struct ListFaults {
  FaultyLines invalid;
  FaultyLines repeated;
  uint64_t missing = 0;
  std::string first_missing = {};  // As a line of the list.
};

absl::StatusOr<uint64_t> CountPieces(const Query& listing, const Limits& limits) {
  const Column column = ColumnOf(listing.kind);
  Table table;
  ICE_RETURN_IF_ERROR(RunLocalFarm({TableQuery({&column, 1}, listing.size, listing.size)}, limits,
                                   [&](const Delivery& delivery) {
                                     table.Add(delivery.result.subtotals);
                                     return absl::OkStatus();
                                   }));
  uint64_t count = 0;
  if (absl::SimpleAtoi(table.Format(column, listing.size), &count)) return count;
  return absl::InternalError("the count of pieces does not fit in 64 bits");
}

std::string LineOf(std::span<const Square> squares) {
  std::string line(squares.size() * squares.size(), '0');
  for (const Square square : squares) line[square.y * squares.size() + square.x] = '1';
  return line;
}

// The first piece that `ipa3 generate` prints and `present` lacks. The listing stops there, so it
// takes no longer than reading the list did, however many pieces are missing.
absl::StatusOr<std::string> FindMissing(const Query& listing, const PieceSet& present,
                                        const Limits& limits) {
  std::string missing;
  const absl::Status status = RunLocalFarm({listing}, limits, [&](const Delivery& delivery) {
    std::span<const Square> rest = delivery.result.squares;
    for (; !rest.empty(); rest = rest.subspan(listing.size)) {
      if (present.Contains(Piece(rest.first(listing.size)))) continue;
      missing = LineOf(rest.first(listing.size));
      return absl::CancelledError("found");
    }
    return absl::OkStatus();
  });
  if (!missing.empty()) return missing;
  return status.ok() ? absl::InternalError("the count and the list of pieces disagree") : status;
}

std::string Describe(const FaultyLines& lines, absl::string_view adjective) {
  std::string count = absl::StrCat(WithCommas(lines.count), " ", adjective);
  if (lines.count == 0) return count;
  return absl::StrCat(count, " (first on line ", lines.first, ": ", lines.why_first, ")");
}

std::string Describe(const ListFaults& faults) {
  return absl::StrCat(Describe(faults.invalid, "invalid"), ", ",
                      Describe(faults.repeated, "repeated"), ", ", WithCommas(faults.missing),
                      " missing",
                      faults.missing > 0 ? " (first: " + faults.first_missing + ")" : "");
}

// Every grade has the same members. They are null for a list that was not checked.
void AddDetails(const absl::StatusOr<ListFaults>& checked, Grade& grade) {
  const ListFaults faults = checked.value_or(ListFaults{});
  const auto number_if = [](bool known, uint64_t number) {
    return known ? GradeDetail(static_cast<int64_t>(number)) : GradeDetail();
  };
  grade.details = {
      {"invalid", number_if(checked.ok(), faults.invalid.count)},
      {"repeated", number_if(checked.ok(), faults.repeated.count)},
      {"missing", number_if(checked.ok(), faults.missing)},
      {"first_invalid_line", number_if(faults.invalid.count > 0, faults.invalid.first)},
      {"first_repeated_line", number_if(faults.repeated.count > 0, faults.repeated.first)},
      {"first_missing", faults.missing > 0 ? GradeDetail(faults.first_missing) : GradeDetail()},
  };
}

Grade NotYetChecked(const std::string& path) {
  Grade grade = {.file = path, .reason = kNotCheckedInTime};
  AddDetails(absl::DeadlineExceededError(grade.reason), grade);
  return grade;
}

class ListGrader {
 public:
  explicit ListGrader(const Options& options)
      : listing_(options.query),
        memory_(options.limits.MemoryLimit()),
        limits_{.threads = options.limits.Threads(),
                .deadline = options.limits.DeadlineFromNow(),
                .memory = &memory_} {}

  Grade GradeList(const std::string& path) {
    Grade grade = {.file = path};
    const absl::StatusOr<ListFaults> faults = FindFaults(path);
    AddDetails(faults, grade);
    if (!faults.ok()) {
      grade.MarkUnchecked(faults.status());
    } else if (faults->invalid.count + faults->repeated.count + faults->missing > 0) {
      grade.MarkWrong(Describe(*faults));
    } else {
      const uint64_t pieces = **pieces_;
      grade.MarkRight(absl::StrCat(WithCommas(pieces), pieces == 1 ? " piece, " : " pieces, ",
                                   Describe(*faults)));
    }
    return grade;
  }

 private:
  absl::StatusOr<ListFaults> FindFaults(const std::string& path) {
    Input input(path);
    ICE_ASSIGN_OR_RETURN(const PieceList list,
                         ReadList(input, listing_.size, listing_.kind, limits_));
    if (!pieces_) pieces_ = CountPieces(listing_, limits_);
    ICE_RETURN_IF_ERROR(pieces_->status());
    ListFaults faults = {list.invalid, list.repeated, **pieces_ - list.pieces.size()};
    if (faults.missing > 0) {
      ICE_ASSIGN_OR_RETURN(faults.first_missing, FindMissing(listing_, list.pieces, limits_));
    }
    return faults;
  }

  const Query listing_;
  MemoryBudget memory_;
  const Limits limits_;
  std::optional<absl::StatusOr<uint64_t>> pieces_;  // Counted for the first list that can be read.
};

}  // namespace

GradeReport VerifyLists(const Options& options) {
  const TimeLimitBackstop backstop(kProgram, options.limits.time_limit);
  ListGrader grader(options);
  std::vector<Grade> grades;
  grades.reserve(options.lists.size());
  for (const std::string& path : options.lists) grades.push_back(NotYetChecked(path));
  for (Grade& grade : grades) {
    // A stalled read does not watch the clock, so the time limit may end the process in it.
    if (options.limits.time_limit != absl::InfiniteDuration()) {
      TimeLimitBackstop::SetLastOutput(ReportGrades(kProgram, grades, options.json).output);
    }
    grade = grader.GradeList(grade.file);
  }
  return ReportGrades(kProgram, grades, options.json);
}

}  // namespace ice::polyomino
