#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <span>
#include <vector>

#include "common/polyomino/farm/farm.h"
#include "tests/support/naive_pieces.h"

namespace ice::polyomino {

inline std::vector<Square> SquaresOf(const Shape& shape) {
  std::vector<Square> squares;
  for (const auto& [x, y] : shape) {
    squares.push_back({static_cast<uint8_t>(x), static_cast<uint8_t>(y)});
  }
  return squares;
}

// A sink that joins all deliveries.
inline DeliverySink AddTo(BatchResult& total) {
  return [&total](const Delivery& delivery) {
    total.squares.insert(total.squares.end(), delivery.result.squares.begin(),
                         delivery.result.squares.end());
    Table table;
    table.Add(total.subtotals);
    table.Add(delivery.result.subtotals);
    total.subtotals = table.Subtotals();
    return absl::OkStatus();
  };
}

inline BatchResult ResultOf(const PieceRequest& request, int threads = 1) {
  BatchResult total;
  EXPECT_EQ(RunLocalFarm(request, {.threads = threads}, AddTo(total)), absl::OkStatus());
  return total;
}

// Every term for each size from `smallest` to `largest`.
inline Query FullTable(int smallest, int largest, bool no_holes = false) {
  return {.goal = Goal::kTable,
          .size = largest,
          .no_holes = no_holes,
          .smallest = smallest,
          .terms = (1U << kTerms) - 1};
}

// The count of one kind and size. Without holes, it is found by enumeration.
inline Query CountQuery(Kind kind, int size, bool no_holes = false) {
  const Column column = ColumnOf(kind);
  return TableQuery({&column, 1}, size, size, no_holes);
}

inline Table TableOf(const Query& query) {
  Table table;
  table.Add(ResultOf({query}).subtotals);
  return table;
}

inline void PrintTo(const BatchResult& result, std::ostream* out) {
  *out << result.squares.size() << " squares";
  for (const auto& [count, term, size] : result.subtotals) {
    *out << ", term " << term << " of " << size << ": " << count;
  }
}

}  // namespace ice::polyomino
