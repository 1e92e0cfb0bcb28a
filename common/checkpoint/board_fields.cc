#include "common/checkpoint/board_fields.h"

#include <cstdint>

namespace ice {

void PutRows(const Board& board, std::string& record) {
  for (int y = 0; y < board.height(); ++y) {
    for (const uint64_t word : board.Row(y)) PutNumber(word, record);
  }
}

Board TakeRows(FieldReader& fields, int width, int height) {
  Board board(width, height);
  for (int y = 0; y < height; ++y) {
    int left = width;
    for (uint64_t& word : board.Row(y)) {
      word = fields.Number(left >= 64 ? ~uint64_t{0} : (uint64_t{1} << left) - 1);
      left -= 64;
    }
  }
  return board;
}

void PutMoves(std::span<const Move> moves, std::string& record) {
  PutNumber(moves.size(), record);
  for (const auto [from, direction] : moves) {
    PutNumber(from.x, record);
    PutNumber(from.y * kDirections.size() + static_cast<size_t>(direction), record);
  }
}

Moves TakeMoves(FieldReader& fields) {
  // A move takes two bytes or more, which bounds what a damaged count can allocate.
  Moves moves(fields.Number(fields.rest().size() / 2));
  for (Move& move : moves) {
    const uint64_t x = fields.Number(Board::kMaxSide);
    const uint64_t rest = fields.Number(Board::kMaxSide * kDirections.size());
    move = {{static_cast<int>(x), static_cast<int>(rest / kDirections.size())},
            kDirections[rest % kDirections.size()]};
  }
  return moves;
}

}  // namespace ice
