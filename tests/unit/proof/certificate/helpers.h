#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/base/memory_budget.h"
#include "common/base/random.h"
#include "common/board/board.h"
#include "common/proof/find/refutation.h"

namespace ice {

inline constexpr std::string_view kAccepted = "accepted";

// kAccepted, or "LINE: why".
std::string Judge(const Puzzle& puzzle, std::string_view certificate,
                  MemoryBudget& memory = MemoryBudget::Unlimited());

// Trimmed.
std::string CertificateOf(const Puzzle& puzzle, const Refutation& why);

// What one thread of these engines finds, with a search's positions.
std::optional<Refutation> RefuteWith(const std::string& engines, const Puzzle& puzzle);

// With windows alone, over regions of this size.
std::optional<Refutation> RefuteByWindows(const Puzzle& puzzle, int region_side, int max_cells);

// With a short search, under the last pruning that windows give before they refute the puzzle or
// run out.
std::optional<Refutation> RefuteByPrunedSearch(const Puzzle& puzzle);

// A start whose positions the naive solver lists in a moment.
Board SmallStart(Random& random);

// Takes one bit to an empty cell, or now and then adds or removes one.
Board Nudge(Board board, Random& random);

}  // namespace ice
