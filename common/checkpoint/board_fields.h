// Boards and moves as fields of a record. Checkpoints and the messages of a job share these bytes.

#pragma once

#include <span>
#include <string>

#include "common/board/board.h"
#include "common/board/move.h"
#include "common/checkpoint/fields.h"

namespace ice {

// A number for each word of each row. The size is not included.
void PutRows(const Board& board, std::string& record);
Board TakeRows(FieldReader& fields, int width, int height);

// Their count, and then for each its x, and four times its y plus its direction. Whether the moves
// that were taken are on any board is for a replay to say.
void PutMoves(std::span<const Move> moves, std::string& record);
Moves TakeMoves(FieldReader& fields);

}  // namespace ice
