// Counts as sums of terms, by Burnside's lemma and its inversion over the subgroups of the square.

#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "absl/numeric/int128.h"
#include "common/polyomino/piece/query.h"

namespace ice::polyomino {

// A share of one term for one size.
struct Subtotal {
  absl::uint128 count = 0;
  int term = 0;
  int size = 0;

  friend bool operator==(const Subtotal&, const Subtotal&) = default;
};

// One thing to count: how many eighths of each term it is.
using Column = std::array<int, kTerms>;

Column ColumnOf(Kind kind);
Column ColumnOf(SymmetryClass symmetry);  // The free pieces with just these symmetries.

// The query that gives the columns for each size from `smallest` to `largest`.
Query TableQuery(std::span<const Column> columns, int smallest, int largest, bool no_holes = false);

// The terms that a query has delivered so far.
class Table {
 public:
  // The terms and sizes must be in range.
  void Add(std::span<const Subtotal> subtotals);

  // All that are not zero.
  std::vector<Subtotal> Subtotals() const;

  // Exact. That of a slice may end in a fraction such as ".375", and for a class may be negative.
  std::string Format(const Column& column, int size) const;

  friend bool operator==(const Table&, const Table&) = default;

 private:
  std::array<std::array<absl::uint128, kTerms>, kMaxCountedSize + 1> terms_ = {};
};

}  // namespace ice::polyomino
