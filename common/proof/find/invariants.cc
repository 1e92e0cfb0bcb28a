#include "common/proof/find/invariants.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "common/proof/find/hull.h"
#include "common/proof/find/line.h"
#include "common/proof/find/origins.h"
#include "common/proof/find/parts.h"
#include "common/proof/find/row_bits.h"

namespace ice {
namespace {

// The first cell, in reading order, that `select` picks. It is given every 64th cell of each row,
// and answers with a word for the cells from there on.
template <typename Selector>
std::optional<Cell> FindCell(const Board& board, Selector select) {
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); x += Board::kWordBits) {
      const uint64_t word = select(Cell{x, y});
      if (word != 0) return Cell{x + std::countr_zero(word), y};
    }
  }
  return std::nullopt;
}

std::optional<Refutation> CheckBitCount(const Puzzle& puzzle) {
  const int64_t before = puzzle.start.CountBits();
  const int64_t after = puzzle.end.CountBits();
  if (before == after) return std::nullopt;
  return Refutation{BitCountsDiffer{before, after}};
}

std::optional<Refutation> CheckHull(const Puzzle& puzzle) {
  const Board hull = Hull(puzzle.start);
  const std::optional<Cell> outside =
      FindCell(hull, [&](Cell at) { return WordAt(puzzle.end, at) & ~WordAt(hull, at); });
  if (!outside) return std::nullopt;
  return Refutation{OutsideHull{*outside}};
}

// A bit that came into an outermost line from the side would need a blocker beyond that line.
std::optional<Refutation> CheckOuterLines(const Puzzle& part) {
  const int width = part.start.width();
  const int height = part.start.height();
  for (const Line line :
       {Line{{0, 0}, Direction::kEast, width}, Line{{0, height - 1}, Direction::kEast, width},
        Line{{0, 0}, Direction::kSouth, height}, Line{{width - 1, 0}, Direction::kSouth, height}}) {
    if (auto refutation = RefuteClosedLine(part, line)) return refutation;
  }
  return std::nullopt;
}

// Whether the two outermost rows, or the two outermost columns, are full.
bool HasFullSides(const Board& board, bool rows) {
  const Cell last = {board.width() - 1, board.height() - 1};
  for (int place = 0; place <= (rows ? last.x : last.y); ++place) {
    const bool full = rows ? board.Has({place, 0}) && board.Has({place, last.y})
                           : board.Has({0, place}) && board.Has({last.x, place});
    if (!full) return false;
  }
  return true;
}

// A side that is full in the end has never lost a bit, since it could not have gained one. Between
// two such sides, a slide along them stops behind another bit that is between them.
std::optional<Refutation> CheckBrim(const Puzzle& part) {
  const bool rows = HasFullSides(part.end, /*rows=*/true);
  if (rows == HasFullSides(part.end, /*rows=*/false)) return std::nullopt;
  const Rectangle between = {rows ? 0 : 1, rows ? 1 : 0, part.end.width() - (rows ? 0 : 2),
                             part.end.height() - (rows ? 2 : 0)};
  const auto place_of = [rows](Cell bit) { return rows ? bit.x : bit.y; };
  Extent reach;
  part.start.ForEachBit([&](Cell bit) {
    if (between.Contains(bit)) reach = Join(reach, {place_of(bit), place_of(bit)});
  });
  std::optional<Cell> stray;
  part.end.ForEachBit([&](Cell bit) {
    const bool beyond = place_of(bit) < reach.first || place_of(bit) > reach.last;
    if (beyond && between.Contains(bit) && !stray) stray = bit;
  });
  if (!stray) return std::nullopt;
  return Refutation{BeyondTheBrim{*stray}};
}

// A part's start and end differ, so a solution has a last move. Its bit rests against the blocker,
// and the cell behind it, which it left or crossed, is an empty cell of the hull.
std::optional<Refutation> CheckLastMove(const Puzzle& part) {
  const Board hull = Hull(part.start);
  const auto just_arrived = [&](Cell at) {
    uint64_t stopped = 0;
    for (const Direction direction : kDirections) {
      const Cell behind = Step(at, Opposite(direction));
      stopped |=
          WordAt(part.end, Step(at, direction)) & WordAt(hull, behind) & ~WordAt(part.end, behind);
    }
    return stopped & WordAt(part.end, at);
  };
  if (FindCell(hull, just_arrived)) return std::nullopt;
  return Refutation{NoLastMove{}};
}

std::optional<Refutation> CheckOrigins(const Puzzle& part) {
  const std::optional<Board> origins = Origins(part.end);
  if (!origins) return std::nullopt;
  const std::optional<Cell> stranded =
      FindCell(*origins, [&](Cell at) { return WordAt(part.start, at) & ~WordAt(*origins, at); });
  if (!stranded) return std::nullopt;
  return Refutation{NotAnOrigin{*stranded}};
}

struct InvariantCheck {
  Invariant invariant;
  std::optional<Refutation> (*run)(const Puzzle&);
};

constexpr std::array<InvariantCheck, 2> kWholeChecks = {
    {{Invariant::kBitCount, CheckBitCount}, {Invariant::kHull, CheckHull}}};
constexpr std::array<InvariantCheck, 5> kPartChecks = {{{Invariant::kPartBitCount, CheckBitCount},
                                                        {Invariant::kOuterLines, CheckOuterLines},
                                                        {Invariant::kBrim, CheckBrim},
                                                        {Invariant::kLastMove, CheckLastMove},
                                                        {Invariant::kOrigins, CheckOrigins}}};

std::optional<Refutation> RunChecks(const Puzzle& puzzle, std::span<const InvariantCheck> checks,
                                    std::span<const Invariant> enabled) {
  for (const InvariantCheck& check : checks) {
    if (std::ranges::find(enabled, check.invariant) == enabled.end()) continue;
    if (auto refutation = check.run(puzzle)) return refutation;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Refutation> RefuteCheaply(const Puzzle& puzzle,
                                        std::span<const Invariant> invariants) {
  if (auto refutation = RunChecks(puzzle, kWholeChecks, invariants)) return refutation;
  for (const Part& part : SplitIntoParts(puzzle)) {
    if (auto refutation = RunChecks(part.puzzle, kPartChecks, invariants)) {
      return part.OnWholeBoard(*std::move(refutation));
    }
  }
  return std::nullopt;
}

// A bit can only arrive on a cell that has the hull on two opposite sides. On any other cell, a bit
// that the end needs could not be replaced, and so never moves. Only the ends of a row can be such.
Pruning CheapPruning(const Puzzle& puzzle) {
  const Board hull = Hull(puzzle.start);
  const auto in_hull = [&](Cell cell) { return hull.Contains(cell) && hull.Has(cell); };
  const std::optional<Board> origins = Origins(puzzle.end);
  Pruning pruning = {.changeable = origins ? hull & *origins : hull};
  for (int y = 0; y < hull.height(); ++y) {
    const Extent row = ExtentOf(hull.Row(y));
    if (row.empty()) continue;
    for (const int x : {row.first, row.last}) {
      const bool refillable = in_hull({x, y - 1}) && in_hull({x, y + 1});
      if (!refillable && puzzle.end.Has({x, y})) pruning.changeable.Clear({x, y});
    }
  }
  return pruning;
}

}  // namespace ice
