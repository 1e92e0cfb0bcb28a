#include "common/proof/find/line.h"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"

namespace ice {
namespace {

// A move is listed, copied into the whole answer, and turned into text in a growing string.
constexpr size_t kBytesPerAnsweredMove = 5 * sizeof(Move);

// Entry i counts the empty cells just before bit i. The last entry counts those after the last bit.
using Gaps = std::vector<int>;

// The start's gaps `first` to `last` that merge into one gap of the end. The range also holds the
// index of that gap.
struct Merger {
  int first = 0;
  int last = 0;
};

Gaps GapsOf(const Board& board, Line line) {
  Gaps gaps = {0};
  for (int i = 0; i < line.length; ++i) {
    if (board.Has(Step(line.first, line.direction, i))) {
      gaps.push_back(0);
    } else {
      ++gaps.back();
    }
  }
  return gaps;
}

// Packs the start's gaps in order, each into the first gap of the end that still has room. No
// packing gets further than this greedy one. Room left over is for the cells of departed bits.
std::optional<std::vector<Merger>> PackGaps(const Gaps& start, Gaps room) {
  room.front() -= start.front();
  room.back() -= start.back();
  if (room.front() < 0 || room.back() < 0) return std::nullopt;

  std::vector<Merger> mergers(room.size());
  for (int i = 0; i < std::ssize(room); ++i) mergers[i] = {i, i};
  size_t target = 0;
  for (int gap = 1; gap + 1 < std::ssize(start); ++gap) {
    if (start[gap] == 0) continue;
    while (room[target] < start[gap]) {
      if (++target == room.size()) return std::nullopt;
    }
    room[target] -= start[gap];
    mergers[target] = {std::min(mergers[target].first, gap), std::max(mergers[target].last, gap)};
  }
  return mergers;
}

Rectangle BoxOf(Line line) {
  const Cell last = Step(line.first, line.direction, line.length - 1);
  return {line.first.x, line.first.y, last.x - line.first.x + 1, last.y - line.first.y + 1};
}

// A move carries one gap past one bit, so each merger needs `last - first` of them. Gaps that
// travel toward the front go in front-to-back order, and the others in reverse, so that none meets
// a gap of another merger.
Moves CarryGaps(const Gaps& gaps, const std::vector<Merger>& mergers, Line line, size_t count) {
  std::vector<int> places(gaps.size() - 1);
  for (int bit = 0, place = -1; bit < std::ssize(places); ++bit) {
    places[bit] = place += gaps[bit] + 1;
  }
  Moves moves;
  moves.reserve(count);
  const auto slide = [&](int bit, Direction direction, int place) {
    moves.push_back({Step(line.first, line.direction, places[bit]), direction});
    places[bit] = place;
  };
  for (int target = 0; target < std::ssize(mergers); ++target) {
    for (int bit = mergers[target].last - 1; bit >= target; --bit) {
      slide(bit, line.direction, places[bit + 1] - 1);
    }
  }
  for (int target = static_cast<int>(mergers.size()) - 1; target >= 0; --target) {
    for (int bit = mergers[target].first; bit < target; ++bit) {
      slide(bit, Opposite(line.direction), places[bit - 1] + 1);
    }
  }
  return moves;
}

}  // namespace

std::optional<Refutation> RefuteClosedLine(const Puzzle& puzzle, Line line) {
  const Gaps start = GapsOf(puzzle.start, line);
  const Gaps end = GapsOf(puzzle.end, line);
  if (end.size() > start.size()) {
    return Refutation{OuterLineGainsBits{BoxOf(line), std::ssize(start) - 1, std::ssize(end) - 1}};
  }
  if (end.size() == 1 || PackGaps(start, end)) return std::nullopt;
  return Refutation{GapsDoNotFit{BoxOf(line)}};
}

absl::StatusOr<std::variant<Moves, Refutation>> SolveLine(const Puzzle& puzzle, size_t copies,
                                                          MemoryClaim& answers) {
  const Line line = puzzle.start.height() == 1
                        ? Line{{0, 0}, Direction::kEast, puzzle.start.width()}
                        : Line{{0, 0}, Direction::kSouth, puzzle.start.height()};
  const Gaps start = GapsOf(puzzle.start, line);
  const Gaps end = GapsOf(puzzle.end, line);
  if (start == end) return Moves{};
  if (start.size() != end.size()) {
    return Refutation{BitCountsDiffer{std::ssize(start) - 1, std::ssize(end) - 1}};
  }
  const std::optional<std::vector<Merger>> mergers = PackGaps(start, end);
  if (!mergers) return Refutation{GapsDoNotFit{BoxOf(line)}};

  size_t count = 0;
  for (const Merger merger : *mergers) count += merger.last - merger.first;
  if (!answers.Grow(count * copies * kBytesPerAnsweredMove)) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the shortest solution has at least %d moves, too many for the memory",
                        answers.bytes() / kBytesPerAnsweredMove + count * copies));
  }
  return CarryGaps(start, *mergers, line, count);
}

}  // namespace ice
