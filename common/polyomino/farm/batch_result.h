#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/polyomino/count/table.h"
#include "common/polyomino/piece/query.h"

namespace ice::polyomino {

// What some seeds grow into.
struct BatchResult {
  // For Goal::kList: Query::size squares for each piece, shifted to touch the top and the left.
  std::vector<Square> squares = {};

  std::vector<Subtotal> subtotals = {};  // For Goal::kTable.

  std::string worker = {};  // The address of the worker that grew them; empty for this process.

  friend bool operator==(const BatchResult&, const BatchResult&) = default;
};

// A result from another machine, whose squares are x and y, a byte each. InvalidArgument unless it
// is of the query's goal, its pieces are whole and inside their grids, and its terms and sizes
// are the query's.
absl::StatusOr<BatchResult> ReadBatchResult(const Query& query, absl::string_view squares,
                                            std::vector<Subtotal> subtotals = {});

}  // namespace ice::polyomino
