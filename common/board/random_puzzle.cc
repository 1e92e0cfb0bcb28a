#include "common/board/random_puzzle.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "common/board/indexed_board.h"
#include "common/board/rules.h"

namespace ice {
namespace {

Cell AnyCell(const Board& board, Random& random) {
  return {random.Below(board.width()), random.Below(board.height())};
}

// The steps of a walk by the rules.
struct Forward {
  static Moves All(const Board& board) { return LegalMoves(board); }
  static std::optional<Cell> Take(IndexedBoard& position, Move move, Random& /*random*/) {
    return position.MakeMove(move);
  }
};

// The steps of a walk against time: a bit backs away from one that it touches, as far as it likes.
class Backward {
 public:
  explicit Backward(Board end) : end_(std::move(end)) {}

  static Moves All(const Board& board) {
    Moves moves;
    board.ForEachBit([&](Cell bit) {
      for (const Direction away : kDirections) {
        if (CanBackAway(board, {bit, away})) moves.push_back({bit, away});
      }
    });
    return moves;
  }

  std::optional<Cell> Take(IndexedBoard& position, Move move, Random& random) const {
    const Board& board = position.board();
    if (!CanBackAway(board, move)) return std::nullopt;
    const int room = RoomAhead(position, move);
    const auto any_stop = [&] { return Step(move.from, move.direction, random.Between(1, room)); };
    Cell best = any_stop();
    for (int i = 1; i < kStopsCompared; ++i) {
      const Cell stop = any_stop();
      if (Appeal(board, stop, move.direction) > Appeal(board, best, move.direction)) best = stop;
    }
    position.Carry(move.from, best);
    return best;
  }

 private:
  // More keep the walk going for longer, and leave the bits in clumps.
  static constexpr int kStopsCompared = 3;

  static bool HasBit(const Board& board, Cell cell) {
    return board.Contains(cell) && board.Has(cell);
  }

  static bool CanBackAway(const Board& board, Move move) {
    const Cell next = Step(move.from, move.direction);
    return board.Has(move.from) && HasBit(board, Step(move.from, Opposite(move.direction))) &&
           board.Contains(next) && !board.Has(next);
  }

  static int RoomAhead(IndexedBoard& position, Move move) {
    const auto [x, y] = move.from;
    if (const std::optional<Cell> bit = position.NearestBit(move.from, move.direction)) {
      return std::abs(bit->x - x) + std::abs(bit->y - y) - 1;
    }
    const Board& board = position.board();
    const std::array to_edge = {y, board.width() - 1 - x, board.height() - 1 - y, x};
    return to_edge[static_cast<int>(move.direction)];
  }

  // A bit that stops beside another can back away again, along the other axis.
  int Appeal(const Board& board, Cell stop, Direction heading) const {
    const Direction side = IsHorizontal(heading) ? Direction::kNorth : Direction::kEast;
    const bool beside =
        HasBit(board, Step(stop, side)) || HasBit(board, Step(stop, Opposite(side)));
    return (end_.Has(stop) ? 0 : 2) + (beside ? 1 : 0);
  }

  Board end_;
};

template <typename Steps>
class RandomWalker {
 public:
  RandomWalker(IndexedBoard& position, Steps steps, Random& random)
      : position_(position), steps_(std::move(steps)), random_(random) {
    const int64_t bits = position_.board().CountBits();
    if (bits * sizeof(Cell) <= position_.board().bytes()) listed_bits_ = position_.board().Bits();
    guesses_ = std::min(kGuessesPerBit * bits, kMostGuesses);
  }

  // Returns how many steps it took.
  int64_t Walk(int64_t steps) {
    int64_t taken = 0;
    while (taken < steps && Advance()) ++taken;
    return taken;
  }

 private:
  // Guessing a step is far cheaper than a scan for all of them, until they are very rare.
  static constexpr int64_t kGuessesPerBit = 64;
  static constexpr int64_t kMostGuesses = int64_t{1} << 26;

  // False when no step is left.
  bool Advance() {
    for (int64_t i = 0; i < guesses_; ++i) {
      if (TryGuess()) return true;
    }
    return StepAfterScan();
  }

  std::optional<Cell> Take(Move move) { return steps_.Take(position_, move, random_); }

  bool TryGuess() {
    const Direction direction = kDirections[random_.Below(kDirections.size())];
    if (listed_bits_.empty()) {
      return Take({AnyCell(position_.board(), random_), direction}).has_value();
    }
    Cell& bit = listed_bits_[random_.Below(static_cast<int>(listed_bits_.size()))];
    const std::optional<Cell> destination = Take({bit, direction});
    bit = destination.value_or(bit);
    return destination.has_value();
  }

  bool StepAfterScan() {
    const Moves possible = Steps::All(position_.board());
    if (possible.empty()) return false;
    const Move move = possible[random_.Below(static_cast<int>(possible.size()))];
    std::ranges::replace(listed_bits_, move.from, Take(move).value_or(move.from));
    return true;
  }

  IndexedBoard& position_;
  const Steps steps_;
  Random& random_;
  std::vector<Cell> listed_bits_;  // Empty on a board so full that a random cell finds a bit.
  int64_t guesses_ = 0;
};

template <typename Steps>
int64_t WalkWith(Steps steps, Board& board, int64_t moves, Random& random) {
  IndexedBoard position(std::move(board));
  const int64_t made = RandomWalker(position, std::move(steps), random).Walk(moves);
  board = std::move(position).board();
  return made;
}

}  // namespace

Board ScatterBits(int width, int height, int64_t bits, Random& random) {
  Board board(width, height);
  // Placing the rarer kind of cell keeps the chance of a free cell above a half.
  const bool place_holes = bits > board.area() / 2;
  for (int y = 0; place_holes && y < height; ++y) {
    std::ranges::fill(board.Row(y), ~uint64_t{0});
    board.Row(y).back() >>= -width & (Board::kWordBits - 1);
  }
  for (int64_t left = place_holes ? board.area() - bits : bits; left > 0;) {
    const Cell cell = AnyCell(board, random);
    if (board.Has(cell) != place_holes) continue;
    board.Flip(cell);
    --left;
  }
  return board;
}

int64_t WalkRandomly(Board& board, int64_t moves, Random& random) {
  return WalkWith(Forward(), board, moves, random);
}

int64_t WalkBackward(Board& board, int64_t moves, Random& random) {
  return WalkWith(Backward(board), board, moves, random);
}

}  // namespace ice
