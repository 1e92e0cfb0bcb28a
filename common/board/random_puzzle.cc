#include "common/board/random_puzzle.h"

#include <algorithm>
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

class RandomWalker {
 public:
  RandomWalker(IndexedBoard& position, Random& random) : position_(position), random_(random) {
    const Board& board = position.board();
    const int64_t bits = board.CountBits();
    if (bits * sizeof(Cell) <= board.bytes()) listed_bits_ = board.Bits();
    guesses_ = std::min(kGuessesPerBit * bits, kMostGuesses);
  }

  // False when no move is left.
  bool Advance() {
    for (int64_t i = 0; i < guesses_; ++i) {
      if (TryGuess()) return true;
    }
    return MoveAfterScan();
  }

 private:
  // Guessing a move is far cheaper than a scan for all of them, until they are very rare.
  static constexpr int64_t kGuessesPerBit = 64;
  static constexpr int64_t kMostGuesses = int64_t{1} << 26;

  bool TryGuess() {
    const Direction direction = kDirections[random_.Below(kDirections.size())];
    if (listed_bits_.empty()) {
      return position_.MakeMove({AnyCell(position_.board(), random_), direction}).has_value();
    }
    Cell& bit = listed_bits_[random_.Below(static_cast<int>(listed_bits_.size()))];
    const std::optional<Cell> destination = position_.MakeMove({bit, direction});
    bit = destination.value_or(bit);
    return destination.has_value();
  }

  bool MoveAfterScan() {
    const Moves legal = LegalMoves(position_.board());
    if (legal.empty()) return false;
    const Move move = legal[random_.Below(static_cast<int>(legal.size()))];
    std::ranges::replace(listed_bits_, move.from, position_.MakeMove(move).value_or(move.from));
    return true;
  }

  IndexedBoard& position_;
  Random& random_;
  std::vector<Cell> listed_bits_;  // Empty on a board so full that a random cell finds a bit.
  int64_t guesses_ = 0;
};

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
  IndexedBoard position(std::move(board));
  RandomWalker walker(position, random);
  int64_t made = 0;
  while (made < moves && walker.Advance()) ++made;
  board = std::move(position).board();
  return made;
}

}  // namespace ice
