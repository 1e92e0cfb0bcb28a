#include "cli/generate/line_trap.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "common/board/random_puzzle.h"
#include "common/proof/find/row_bits.h"

namespace ice {
namespace {

// Each costs a few passes over the board's words.
constexpr int kNudgesAtEachReach = 60;
constexpr int kTriesToStraddle = 20;

// A bit that slides up to another stops one cell from it, so this is the least that keeps it away.
constexpr int kStraddle = 2;

struct OuterLine {
  std::vector<Cell> bits;  // In their order along the line.
  Direction along = Direction::kEast;
  Rectangle behind;  // The board on the picture's side of the line.
};

std::array<OuterLine, 4> OuterLinesOf(const Board& picture) {
  Extent columns;
  Extent rows;
  picture.ForEachBit([&](Cell bit) {
    columns = Join(columns, {bit.x, bit.x});
    rows = Join(rows, {bit.y, bit.y});
  });
  if (rows.empty()) return {};
  const int width = picture.width();
  const int height = picture.height();
  std::array<OuterLine, 4> lines = {
      {{{}, Direction::kEast, {0, rows.first + 1, width, height - rows.first - 1}},
       {{}, Direction::kEast, {0, 0, width, rows.last}},
       {{}, Direction::kSouth, {columns.first + 1, 0, width - columns.first - 1, height}},
       {{}, Direction::kSouth, {0, 0, columns.last, height}}}};
  picture.ForEachBit([&](Cell bit) {
    for (OuterLine& line : lines) {
      if (!line.behind.Contains(bit)) line.bits.push_back(bit);
    }
  });
  return lines;
}

Board ScatteredBehind(const OuterLine& line, const Board& picture, int64_t moves, Random& random) {
  Board start(picture.width(), picture.height());
  for (const Cell bit : line.bits) start.Set(bit);
  if (line.behind.width == 0 || line.behind.height == 0) return start;
  Board rest = Crop(picture, line.behind);
  WalkBackward(rest, moves, random);
  rest.ForEachBit([&](Cell bit) { start.Set(bit + Cell{line.behind.x, line.behind.y}); });
  return start;
}

std::optional<NearMiss> Confirmed(Puzzle puzzle, int64_t tries) {
  std::optional<Refutation> why = RefuteCheaply(puzzle);
  if (!why || IsSeenAtAGlance(puzzle)) return std::nullopt;
  return NearMiss{std::move(puzzle), *std::move(why), tries};
}

bool HasInnerBit(const OuterLine& line) { return line.bits.size() >= 3; }

// To take the first or the last bit away would show at a glance.
std::optional<NearMiss> NudgeInnerBit(const OuterLine& line, const Puzzle& solvable,
                                      Random& random) {
  const Board& start = solvable.start;
  std::optional<NearMiss> found;
  int64_t tries = 0;
  // The nearest ice may be far away, behind a solid picture.
  for (int reach = Nudge::kUsualReach; !found && reach < 2 * (start.width() + start.height());
       reach *= 2) {
    for (int i = 0; i < kNudgesAtEachReach && (!found || CountsALine(found->why)); ++i) {
      const Cell inner_bit = line.bits[random.Between(1, static_cast<int>(line.bits.size()) - 2)];
      const std::optional<Nudge> nudge = NudgeAtRandom(start, inner_bit, random, reach);
      if (!nudge) continue;
      Puzzle puzzle = solvable;
      nudge->ApplyTo(puzzle.start);
      if (auto miss = Confirmed(std::move(puzzle), ++tries)) found = std::move(miss);
    }
  }
  return found;
}

// The cells on either side of all the line's bits.
std::array<Cell, 2> FlanksOf(const OuterLine& line) {
  return {Step(line.bits.front(), Opposite(line.along), kStraddle),
          Step(line.bits.back(), line.along, kStraddle)};
}

bool CanBeStraddled(const OuterLine& line, const Board& board) {
  return !line.bits.empty() &&
         std::ranges::all_of(FlanksOf(line), [&](Cell flank) { return board.Contains(flank); });
}

// For a tip of one or two bits, such as a diamond has. The start gets a bit on either side of it
// instead. Those two can only slide up to each other, so neither can stop on the tip.
std::optional<NearMiss> StraddleTip(const OuterLine& tip, const Puzzle& solvable, Random& random) {
  const std::vector<Cell> bits = solvable.start.Bits();
  for (int tries = 1; tries <= kTriesToStraddle; ++tries) {
    const Cell second =
        tip.bits.size() > 1 ? tip.bits.back() : bits[random.Below(static_cast<int>(bits.size()))];
    Puzzle puzzle = solvable;
    for (const Cell bit : {tip.bits.front(), second}) puzzle.start.Clear(bit);
    for (const Cell flank : FlanksOf(tip)) puzzle.start.Set(flank);
    if (auto miss = Confirmed(std::move(puzzle), tries)) return miss;
  }
  return std::nullopt;
}

}  // namespace

std::optional<NearMiss> LineTrap(const Board& picture, int64_t moves, Random& random) {
  const std::array<OuterLine, 4> lines = OuterLinesOf(picture);
  const auto suits = [&](const OuterLine& line) {
    return HasInnerBit(line) || CanBeStraddled(line, picture);
  };
  // The fewer bits stay in place, and the more room the others have, the less the trap shows.
  const OuterLine& best = *std::ranges::max_element(lines, {}, [&](const OuterLine& line) {
    return std::tuple(HasInnerBit(line), suits(line), -std::ssize(line.bits),
                      int64_t{line.behind.width} * line.behind.height);
  });
  if (!suits(best)) return std::nullopt;
  const Puzzle solvable = {ScatteredBehind(best, picture, moves, random), picture};
  return HasInnerBit(best) ? NudgeInnerBit(best, solvable, random)
                           : StraddleTip(best, solvable, random);
}

}  // namespace ice
