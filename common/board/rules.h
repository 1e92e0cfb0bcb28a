// The rules of Bits on Ice, written to be obviously right. The engines have faster copies of their
// own; every answer is replayed here before anyone sees it.

#pragma once

#include <optional>
#include <span>

#include "absl/status/status.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

// Where the bit stops. Nothing when the move is illegal: there is no such bit, it already touches
// a blocker on that side, or it would slide off the board.
std::optional<Cell> Destination(const Board& board, Move move);

// Makes the move and returns where the bit stops. An illegal move changes nothing.
std::optional<Cell> MakeMove(Board& board, Move move);

// In the reading order of their bits.
Moves LegalMoves(const Board& board);

// OK when the moves turn the start into the end. Otherwise InvalidArgument, naming the first
// illegal move or a cell that ends up wrong.
absl::Status Replay(const Puzzle& puzzle, std::span<const Move> moves);

}  // namespace ice
