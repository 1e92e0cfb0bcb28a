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
    total.tally += delivery.result.tally;
    total.squares.insert(total.squares.end(), delivery.result.squares.begin(),
                         delivery.result.squares.end());
    return absl::OkStatus();
  };
}

inline BatchResult ResultOf(const PieceRequest& request, int threads = 1) {
  BatchResult total;
  EXPECT_EQ(RunLocalFarm(request, {.threads = threads}, AddTo(total)), absl::OkStatus());
  return total;
}

inline void PrintTo(const BatchResult& result, std::ostream* out) {
  *out << "a tally of " << result.tally << " and " << result.squares.size() << " squares";
}

}  // namespace ice::polyomino
