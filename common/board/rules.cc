#include "common/board/rules.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "common/board/indexed_board.h"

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
  IndexedBoard position(puzzle.start);
  for (int64_t i = 0; i < std::ssize(moves); ++i) {
    if (!position.MakeMove(moves[i])) return IllegalMoveError(position.board(), moves[i], i + 1);
  }
  return CheckArrival(std::move(position).board(), puzzle.end);
}

absl::Status IllegalMoveError(const Board& board, Move move, int64_t number) {
  return absl::InvalidArgumentError(absl::StrFormat("move %d (%s) is illegal: %s", number,
                                                    FormatMove(move), WhyIllegal(board, move)));
}

absl::Status CheckArrival(Board position, const Board& end) {
  if (position == end) return absl::OkStatus();
  const Board wrong = std::move(position) ^ end;
  std::optional<Cell> first;
  wrong.ForEachBit([&](Cell cell) { first = first.value_or(cell); });
  const Cell example = first.value_or(Cell{});
  return absl::InvalidArgumentError(absl::StrFormat(
      "the moves are legal, but %d cells differ from the end, the first at (%d, %d)",
      wrong.CountBits(), example.x, example.y));
}

}  // namespace ice
