#include "common/board/rules.h"

#include "absl/strings/str_format.h"

namespace ice {
namespace {

const char* WhyIllegal(const Board& board, Move move) {
  if (!board.Contains(move.from)) return "that cell is off the board";
  if (!board.Has(move.from)) return "there is no bit on that cell";
  const Cell next = Step(move.from, move.direction);
  if (board.Contains(next) && board.Has(next))
    return "the bit already touches another on that side";
  return "the bit would slide off the board";
}

}  // namespace

std::optional<Cell> Destination(const Board& board, Move move) {
  if (!board.Contains(move.from) || !board.Has(move.from)) return std::nullopt;
  for (Cell cell = move.from;;) {
    const Cell next = Step(cell, move.direction);
    if (!board.Contains(next)) return std::nullopt;
    if (board.Has(next)) return cell == move.from ? std::nullopt : std::optional(cell);
    cell = next;
  }
}

std::optional<Cell> MakeMove(Board& board, Move move) {
  const std::optional<Cell> destination = Destination(board, move);
  if (destination) {
    board.Clear(move.from);
    board.Set(*destination);
  }
  return destination;
}

Moves LegalMoves(const Board& board) {
  Moves moves;
  board.ForEachBit([&](Cell cell) {
    for (const Direction direction : kDirections) {
      if (Destination(board, {cell, direction})) moves.push_back({cell, direction});
    }
  });
  return moves;
}

absl::Status Replay(const Puzzle& puzzle, std::span<const Move> moves) {
  Board board = puzzle.start;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (!MakeMove(board, moves[i])) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "move %d (%s) is illegal: %s", i + 1, FormatMove(moves[i]), WhyIllegal(board, moves[i])));
    }
  }
  if (board == puzzle.end) return absl::OkStatus();
  const Board wrong = std::move(board) ^ puzzle.end;
  std::optional<Cell> first;
  wrong.ForEachBit([&](Cell cell) { first = first.value_or(cell); });
  const Cell example = first.value_or(Cell{});
  return absl::InvalidArgumentError(absl::StrFormat(
      "the moves are legal, but %d cells differ from the end, the first at (%d, %d)",
      wrong.CountBits(), example.x, example.y));
}

}  // namespace ice
