#pragma once

#include <vector>

#include "common/polyomino/farm/job.h"
#include "common/polyomino/list/growth.h"

namespace ice::polyomino {

// Appends to `list` the pieces that `growth`, of the family of all fixed pieces, can still become
// and that suit the job, whose kind is not blokus. Those that take the first untried cell come
// before those that skip it, so the order does not depend on how a job is cut into seeds.
void ListPieces(const Job& job, const Growth& growth, std::vector<Square>& list);

}  // namespace ice::polyomino
