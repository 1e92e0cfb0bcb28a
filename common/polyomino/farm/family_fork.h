#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/polyomino/farm/batch_result.h"
#include "common/polyomino/farm/work.h"
#include "common/polyomino/list/growth.h"

namespace ice::polyomino {

// Where a seed of a family leads, for a list or for one size of a table. A seed's choices each
// take or skip an untried cell. Call only one of Branches(), Grow() and Count(), and only once.
class FamilyFork {
 public:
  FamilyFork(const Query& query, const Family& family)
      : query_(query), copies_(family.copies), growth_(family, query.size) {}

  // False when the tree has no such path.
  bool Follow(std::span<const uint8_t> choices);

  Work work() const;
  std::vector<Work> Branches();

  // Lists the pieces.
  void Grow(BatchResult& result);

  // Counts them, and those of the families that this one stands for.
  uint64_t Count();

 private:
  bool Splits() const;
  Work LeafWork() const;

  Query query_;
  int copies_;
  Growth growth_;
};

}  // namespace ice::polyomino
