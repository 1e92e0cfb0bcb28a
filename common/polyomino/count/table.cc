#include "common/polyomino/count/table.h"

#include "absl/strings/str_format.h"

namespace ice::polyomino {
namespace {

// Each in the order of its enumeration. The terms are: none, axis, diagonal, half turn, both axes,
// both diagonals, quarter turn, all, and blokus.
constexpr std::array<Column, 4> kKindColumns = {{
    {0, 0, 0, 0, 0, 0, 0, 0, 8},
    {1, 2, 2, 1, 0, 0, 2, 0, 0},
    {2, 0, 0, 2, 0, 0, 4, 0, 0},
    {8, 0, 0, 0, 0, 0, 0, 0, 0},
}};

constexpr std::array<Column, kSymmetryClasses> kClassColumns = {{
    {1, -2, -2, -1, 2, 2, 0, 0, 0},
    {0, 4, 0, 0, -4, 0, 0, 0, 0},
    {0, 0, 4, 0, 0, -4, 0, 0, 0},
    {0, 0, 0, 2, -2, -2, -2, 4, 0},
    {0, 0, 0, 0, 4, 0, 0, -4, 0},
    {0, 0, 0, 0, 0, 4, 0, -4, 0},
    {0, 0, 0, 0, 0, 0, 4, -4, 0},
    {0, 0, 0, 0, 0, 0, 0, 8, 0},
}};

constexpr std::array kEighths = {"", ".125", ".25", ".375", ".5", ".625", ".75", ".875"};

}  // namespace

Column ColumnOf(Kind kind) { return kKindColumns[static_cast<int>(kind)]; }
Column ColumnOf(SymmetryClass symmetry) { return kClassColumns[static_cast<int>(symmetry)]; }

Query TableQuery(std::span<const Column> columns, int smallest, int largest, bool no_holes) {
  Query query = {.goal = Goal::kTable, .size = largest, .no_holes = no_holes, .smallest = smallest};
  for (const Column& column : columns) {
    for (int term = 0; term < kTerms; ++term) query.terms |= column[term] != 0 ? 1U << term : 0;
  }
  // A piece with a hole has a gap in a row and in a column.
  if (query.terms == 1U << kBlokusTerm) query.no_holes = false;
  return query;
}

void Table::Add(std::span<const Subtotal> subtotals) {
  for (const Subtotal& subtotal : subtotals) terms_[subtotal.size][subtotal.term] += subtotal.count;
}

std::vector<Subtotal> Table::Subtotals() const {
  std::vector<Subtotal> subtotals;
  for (int size = 1; size <= kMaxCountedSize; ++size) {
    for (int term = 0; term < kTerms; ++term) {
      if (terms_[size][term] != 0) subtotals.push_back({terms_[size][term], term, size});
    }
  }
  return subtotals;
}

std::string Table::Format(const Column& column, int size) const {
  absl::uint128 sum = 0;  // In two's complement.
  for (int term = 0; term < kTerms; ++term) sum += column[term] * terms_[size][term];
  const bool negative = (sum >> 127) != 0;
  if (negative) sum = -sum;
  return absl::StrFormat("%s%d%s", negative ? "-" : "", sum >> 3,
                         kEighths[absl::Uint128Low64(sum) % 8]);
}

}  // namespace ice::polyomino
