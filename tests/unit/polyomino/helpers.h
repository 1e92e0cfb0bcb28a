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

// A reaper that joins all deliveries.
inline Reaper AddTo(Harvest& total) {
  return [&total](const Delivery& delivery) {
    total.tally += delivery.harvest.tally;
    total.squares.insert(total.squares.end(), delivery.harvest.squares.begin(),
                         delivery.harvest.squares.end());
    return absl::OkStatus();
  };
}

inline Harvest HarvestOf(const Order& order, int threads = 1) {
  Harvest total;
  EXPECT_EQ(RunLocalFarm(order, {.threads = threads}, AddTo(total)), absl::OkStatus());
  return total;
}

inline void PrintTo(const Harvest& harvest, std::ostream* out) {
  *out << "a tally of " << harvest.tally << " and " << harvest.squares.size() << " squares";
}

}  // namespace ice::polyomino
