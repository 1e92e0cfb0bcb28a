#include "cli/generate/walk.h"

#include <algorithm>
#include <utility>

#include "common/board/random_puzzle.h"

namespace ice {
namespace {

constexpr int64_t kMovesToScatterABit = 10;

// On a small board the bits often get stuck at once or come back, and another try is cheap.
int64_t TriesFor(const Board& board) {
  return std::clamp<int64_t>((int64_t{1} << 22) / board.area(), 1, 100);
}

Walk WalkFrom(Board start, int64_t moves, Random& random, Moves* solution) {
  Walk walk = {{start, std::move(start)}};
  walk.moves = WalkRandomly(walk.puzzle.end, moves, random, solution);
  return walk;
}

Walk WalkOnce(const RandomStart& start, int64_t moves, Random& random, Moves* solution) {
  return WalkFrom(ScatterBits(start.width, start.height, start.bits, random), moves, random,
                  solution);
}

Walk WalkOnce(const GivenStart& start, int64_t moves, Random& random, Moves* solution) {
  return WalkFrom(start.board, moves, random, solution);
}

Walk WalkOnce(const GivenEnd& end, int64_t moves, Random& random, Moves* solution) {
  Walk walk = {{end.board, end.board}};
  walk.moves = WalkBackward(walk.puzzle.start, moves, random, solution);
  return walk;
}

int64_t BitsOf(const RandomStart& start) { return start.bits; }
int64_t BitsOf(const auto& given) { return given.board.CountBits(); }

}  // namespace

int64_t CountBits(const Material& material) {
  return std::visit([](const auto& kind) { return BitsOf(kind); }, material);
}

Walk MakeWalk(const Material& material, int64_t moves, Random& random, Moves* solution) {
  for (int64_t tries = 1;; ++tries) {
    Walk walk = std::visit(
        [&](const auto& kind) { return WalkOnce(kind, moves, random, solution); }, material);
    const auto& [start, end] = walk.puzzle;
    if (start != end || moves == 0 || tries == TriesFor(start)) return walk;
  }
}

int64_t MovesToScatter(const Material& material) {
  return kMovesToScatterABit * CountBits(material);
}

}  // namespace ice
