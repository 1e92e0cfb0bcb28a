// The rules of Bits on Ice, written to be obviously right. The engines have faster copies of their
// own; every answer is replayed here before anyone sees it.

#pragma once

#include <cstdint>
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

// OK when the moves turn the start into the end. Otherwise one of the two errors below. A move
// takes a few steps, however far it goes.
absl::Status Replay(const Puzzle& puzzle, std::span<const Move> moves);

// InvalidArgument, saying why the move with this number, counted from 1, is illegal on `board`.
absl::Status IllegalMoveError(const Board& board, Move move, int64_t number);

// OK when legal moves have led to `end`. Otherwise InvalidArgument, naming a cell that is wrong.
absl::Status CheckArrival(Board position, const Board& end);

}  // namespace ice
