#pragma once

#include <vector>

#include "common/polyomino/list/growth.h"
#include "common/polyomino/piece/query.h"

namespace ice::polyomino {

// For a list of one class of symmetric pieces: adds those that `growth` can still become, each in
// the orientation that a list of all free pieces gives it.
void ListSymmetricPieces(const Query& query, Growth& growth, std::vector<Square>& list);

}  // namespace ice::polyomino
