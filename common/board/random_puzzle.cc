#include "common/board/random_puzzle.h"

#include <algorithm>
#include <array>
#include <bit>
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

bool HasBit(const Board& board, Cell cell) { return board.Contains(cell) && board.Has(cell); }

// Whether `test` holds for a run of bits in some row. It gets whether the run is the row's first,
// and the columns where it begins and where the ice after it does.
template <typename Test>
bool AnyRunInARow(const Board& board, Test test) {
  for (int y = 0; y < board.height(); ++y) {
    int edges = 0;
    int begin = 0;
    uint64_t carry = 0;
    for (int word_x = 0; word_x <= board.width(); word_x += Board::kWordBits) {
      const uint64_t word = word_x < board.width() ? board.Row(y)[word_x / Board::kWordBits] : 0;
      for (uint64_t flips = word ^ (word << 1 | carry); flips != 0; flips &= flips - 1) {
        const int x = word_x + std::countr_zero(flips);
        ++edges;
        if (edges % 2 == 0 && test(edges == 2, begin, x)) return true;
        begin = x;
      }
      carry = word >> (Board::kWordBits - 1);
    }
  }
  return false;
}

// The steps of a walk by the rules.
struct Forward {
  static Moves All(const Board& board) { return LegalMoves(board); }

  static bool AnyInARow(const Board& board) {
    return AnyRunInARow(board, [](bool first, int /*begin*/, int /*end*/) { return !first; });
  }

  static std::optional<Cell> Take(IndexedBoard& position, Move move, Random& /*random*/) {
    // On a crowded board nearly every guess fails here.
    if (HasBit(position.board(), Step(move.from, move.direction))) return std::nullopt;
    return position.MakeMove(move);
  }

  static Move MoveOf(Slide step) { return step.move(); }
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

  static bool AnyInARow(const Board& board) {
    return AnyRunInARow(board, [&](bool /*first*/, int begin, int end) {
      return end - begin > 1 && end - begin < board.width();
    });
  }

  static Move MoveOf(Slide step) { return Slide{step.to, step.from}.move(); }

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
  RandomWalker(IndexedBoard& position, Steps steps, Random& random, Moves* made)
      : position_(position), steps_(std::move(steps)), random_(random), made_(made) {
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

  // A guess costs about as much as looking at this many cells for any step at all.
  static constexpr int64_t kCellsPerGuess = 4;

  // False when no step is left.
  bool Advance() {
    const Board& board = position_.board();
    const int64_t before_looking = std::min(guesses_, board.area() / kCellsPerGuess);
    if (TryGuesses(before_looking)) return true;
    if (Steps::AnyInARow(board) || Steps::AnyInARow(board.Transposed())) {
      return TryGuesses(guesses_ - before_looking) || StepAfterScan();
    }
    // A seed must always give the same puzzle, so this takes the numbers that the other guesses
    // would have drawn. The compiler turns the loop into one multiplication.
    const int64_t numbers = (guesses_ - before_looking) * (listed_bits_.empty() ? 3 : 2);
    Random random = random_;
    for (int64_t i = 0; i < numbers; ++i) random.Next();
    random_ = random;
    return false;
  }

  std::optional<Cell> Take(Move move) {
    const std::optional<Cell> stop = steps_.Take(position_, move, random_);
    if (stop && made_ != nullptr) made_->push_back(Steps::MoveOf({move.from, *stop}));
    return stop;
  }

  bool TryGuesses(int64_t count) {
    for (int64_t i = 0; i < count; ++i) {
      if (TryGuess()) return true;
    }
    return false;
  }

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
  Moves* const made_;              // May be null.
  std::vector<Cell> listed_bits_;  // Empty on a board so full that a random cell finds a bit.
  int64_t guesses_ = 0;
};

template <typename Steps>
int64_t WalkWith(Steps steps, Board& board, int64_t moves, Random& random, Moves* solution) {
  if (solution != nullptr) solution->clear();
  IndexedBoard position(std::move(board));
  const int64_t made = RandomWalker(position, std::move(steps), random, solution).Walk(moves);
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

int64_t WalkRandomly(Board& board, int64_t moves, Random& random, Moves* solution) {
  return WalkWith(Forward(), board, moves, random, solution);
}

int64_t WalkBackward(Board& board, int64_t moves, Random& random, Moves* solution) {
  const int64_t made = WalkWith(Backward(board), board, moves, random, solution);
  if (solution != nullptr) std::ranges::reverse(*solution);
  return made;
}

}  // namespace ice
