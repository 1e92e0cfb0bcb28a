#pragma once

#include "common/board/geometry.h"

namespace ice {

// Calls `visit(Cell)` in reading order.
template <typename Visitor>
void ForEachCell(Rectangle cells, Visitor visit) {
  for (int y = cells.y; y < cells.y + cells.height; ++y) {
    for (int x = cells.x; x < cells.x + cells.width; ++x) visit(Cell{x, y});
  }
}

}  // namespace ice
