// What `ice verify` makes of one answer, and how it reports many.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "common/base/exit_status.h"

namespace ice {

enum class Mark : uint8_t {
  kOk,
  kWrong,
  kMalformed,  // Or unreadable.
  kUndecided,  // A limit was reached first, which says nothing about the answer.
};

struct Grade {
  std::string file;
  Mark mark = Mark::kUndecided;
  std::string reason = {};

  // What the answer says. Neither is set for one that could not be read.
  std::optional<int64_t> moves = {};
  bool claims_impossible = false;

  // What `ice verify` exits with, given only this answer.
  ExitStatus status = ExitStatus::kGaveUp;
};

// A line for each: "ann.txt: OK: solved in 2 moves".
std::string FormatGrades(std::span<const Grade> grades);

// A JSON array, with an object for each.
std::string FormatGradesAsJson(std::span<const Grade> grades);

// For several answers: kGaveUp if any is undecided, or else kWrongMoves unless all are right.
ExitStatus StatusOfAll(std::span<const Grade> grades);

}  // namespace ice
