#pragma once

#include <vector>

#include "common/polyomino/list/growth.h"
#include "common/polyomino/piece/query.h"

namespace ice::polyomino {

// Appends to `list` the pieces that `growth`, of the family of all fixed pieces, can still become
// and that suit the query, whose kind is not blokus. Those that take the first untried cell come
// before those that skip it, so the order does not depend on how a query is cut into seeds.
void ListPieces(const Query& query, const Growth& growth, std::vector<Square>& list);

}  // namespace ice::polyomino
