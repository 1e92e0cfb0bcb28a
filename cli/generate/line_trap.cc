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

struct OuterLine {
  std::vector<Cell> bits;  // In their order along the line.
  Rectangle behind;        // The board on the picture's side of the line.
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
      {{{}, {0, rows.first + 1, width, height - rows.first - 1}},
       {{}, {0, 0, width, rows.last}},
       {{}, {columns.first + 1, 0, width - columns.first - 1, height}},
       {{}, {0, 0, columns.last, height}}}};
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

}  // namespace

std::optional<NearMiss> LineTrap(const Board& picture, int64_t moves, Random& random) {
  const std::array<OuterLine, 4> lines = OuterLinesOf(picture);
  // The fewer bits stay in place, and the more room the others have, the less the trap shows.
  const OuterLine& line = *std::ranges::max_element(lines, {}, [](const OuterLine& candidate) {
    return std::tuple(candidate.bits.size() >= 3, -std::ssize(candidate.bits),
                      int64_t{candidate.behind.width} * candidate.behind.height);
  });
  if (line.bits.size() < 3) return std::nullopt;

  const Board start = ScatteredBehind(line, picture, moves, random);
  std::optional<NearMiss> found;
  int64_t tries = 0;
  // The nearest ice may be far away, behind a solid picture.
  for (int reach = Nudge::kUsualReach; !found && reach < 2 * (start.width() + start.height());
       reach *= 2) {
    for (int i = 0; i < kNudgesAtEachReach && (!found || CountsALine(found->why)); ++i) {
      const Cell inner_bit = line.bits[random.Between(1, static_cast<int>(line.bits.size()) - 2)];
      const std::optional<Nudge> nudge = NudgeAtRandom(start, inner_bit, random, reach);
      if (!nudge) continue;
      ++tries;
      Puzzle puzzle = {start, picture};
      nudge->ApplyTo(puzzle.start);
      std::optional<Refutation> why = RefuteCheaply(puzzle);
      if (why && !IsSeenAtAGlance(puzzle))
        found = NearMiss{std::move(puzzle), *std::move(why), tries};
    }
  }
  return found;
}

}  // namespace ice
