#include "cli/generate/side_trap.h"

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

struct PictureSide {
  std::vector<Cell> bits;  // In their order along the line.
  Rectangle behind;        // The board on the picture's side of the line.
};

std::array<PictureSide, 4> SidesOf(const Board& picture) {
  Extent columns;
  Extent rows;
  picture.ForEachBit([&](Cell bit) {
    columns = Join(columns, {bit.x, bit.x});
    rows = Join(rows, {bit.y, bit.y});
  });
  if (rows.empty()) return {};
  const int width = picture.width();
  const int height = picture.height();
  std::array<PictureSide, 4> sides = {
      {{{}, {0, rows.first + 1, width, height - rows.first - 1}},
       {{}, {0, 0, width, rows.last}},
       {{}, {columns.first + 1, 0, width - columns.first - 1, height}},
       {{}, {0, 0, columns.last, height}}}};
  picture.ForEachBit([&](Cell bit) {
    for (PictureSide& side : sides) {
      if (!side.behind.Contains(bit)) side.bits.push_back(bit);
    }
  });
  return sides;
}

Board ScatteredBehind(const PictureSide& side, const Board& picture, int64_t moves,
                      Random& random) {
  Board start(picture.width(), picture.height());
  for (const Cell bit : side.bits) start.Set(bit);
  if (side.behind.width == 0 || side.behind.height == 0) return start;
  Board rest = Crop(picture, side.behind);
  WalkBackward(rest, moves, random);
  rest.ForEachBit([&](Cell bit) { start.Set(bit + Cell{side.behind.x, side.behind.y}); });
  return start;
}

}  // namespace

std::optional<NearMiss> SideTrap(const Board& picture, int64_t moves, Random& random) {
  const std::array<PictureSide, 4> sides = SidesOf(picture);
  // The fewer bits stay in place, and the more room the others have, the less the trap shows.
  const PictureSide& side = *std::ranges::max_element(sides, {}, [](const PictureSide& candidate) {
    return std::tuple(candidate.bits.size() >= 3, -std::ssize(candidate.bits),
                      int64_t{candidate.behind.width} * candidate.behind.height);
  });
  if (side.bits.size() < 3) return std::nullopt;

  const Board start = ScatteredBehind(side, picture, moves, random);
  std::optional<NearMiss> found;
  int64_t tries = 0;
  // The nearest ice may be far away, behind a solid picture.
  for (int reach = Nudge::kUsualReach; !found && reach < 2 * (start.width() + start.height());
       reach *= 2) {
    for (int i = 0; i < kNudgesAtEachReach && (!found || CountsALine(found->why)); ++i) {
      const Cell inner_bit = side.bits[random.Between(1, static_cast<int>(side.bits.size()) - 2)];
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
