#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/board/geometry.h"
#include "common/proof/find/pruning.h"

namespace ice {

// The few window tables that are worth a look-up for each position of a search: those that rule out
// the largest share of their patterns, and overlap little. At most about 100 KB.
class TableShelf {
 public:
  // `viable` has the layout of WindowTable::viable.
  void Offer(std::span<const Cell> cells, std::span<const uint64_t> viable);

  // The strictest first.
  std::vector<WindowTable> Tables() const;

 private:
  struct Entry {
    double viable_share = 1;
    WindowTable table;
  };

  std::vector<Entry> entries_;  // In rising order of viable share.
};

}  // namespace ice
