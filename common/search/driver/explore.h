// Counting the positions that can be reached from a start, itself included, in this process.

#pragma once

#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/search/driver/search.h"

namespace ice {

// Optional. Called on the caller's thread several times a second, and once at the end.
using ExploreObserver = std::function<void(const SearchStats&)>;

struct Exploration {
  int64_t positions() const { return std::reduce(by_depth.begin(), by_depth.end()); }

  std::vector<int64_t> by_depth;  // How many positions need 0, 1, 2... moves. Whole depths only.
  Board farthest;                 // One at the last of those depths, the same on any threads.
  absl::Status stopped;           // OK when there are no more depths, and otherwise the limit.
};

// An error means that the search could not begin.
absl::StatusOr<Exploration> ExploreByDepth(const Board& start, const Limits& limits,
                                           const ExploreObserver& on_progress = {},
                                           const SearchStorage& storage = {});

}  // namespace ice
