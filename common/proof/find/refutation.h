// Why a puzzle is impossible, as data. cli/explain puts it into words, and common/proof/certificate
// writes it down for the checker. Only a finished proof may make one.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "common/board/geometry.h"
#include "common/proof/find/chain.h"

namespace ice {

class PositionList;

struct BitCountsDiffer {
  int64_t before = 0;
  int64_t after = 0;
};

// The end has this bit, outside the start's hull.
struct OutsideHull {
  Cell bit;
};

// An outer line is an outermost row or column, which no bit can enter.
struct OuterLineGainsBits {
  Rectangle line;
  int64_t before = 0;
  int64_t after = 0;
};

struct GapsDoNotFit {
  Rectangle line;
};

// Between two full sides of the board, the end has this bit further along them than any of the
// start's.
struct BeyondTheBrim {
  Cell bit;
};

struct NoLastMove {};

// The start has this bit, outside the end's origins.
struct NotAnOrigin {
  Cell bit;
};

// Without the slides that the chain deletes, the window cannot get to the end's pattern.
struct NoWindowPath {
  Chain chain;
  std::vector<Cell> window;  // In reading order.
};

// A search from one end visited every position that its pruning left, and not the other end.
struct SearchRanDry {
  Way way = Way::kForward;
  int64_t visited = 0;
  std::optional<Chain> chain = {};             // Behind the pruning, if there was any.
  std::vector<std::vector<Cell>> tables = {};  // The windows that ruled positions out.

  // Null unless the caller asked for them. The verdict holds even if listing them failed.
  absl::StatusOr<std::shared_ptr<const PositionList>> positions = nullptr;
};

struct Refutation {
  using Witness = std::variant<BitCountsDiffer, OutsideHull, OuterLineGainsBits, GapsDoNotFit,
                               BeyondTheBrim, NoLastMove, NotAnOrigin, NoWindowPath, SearchRanDry>;

  Witness witness;

  // When there is one, the witness is about this part, and counts cells from its corner.
  std::optional<Rectangle> part = {};
};

}  // namespace ice
