#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/polyomino/farm/batch_result.h"
#include "common/polyomino/farm/work.h"
#include "common/polyomino/list/growth.h"

namespace ice::polyomino {

// Where a seed of a family leads, for a list or a count. Branches() and Grow() use it up.
class FamilyFork {
 public:
  FamilyFork(const Query& query, const Family& family)
      : query_(query), copies_(family.copies), growth_(family, query.size) {}

  // False when the tree has no such path.
  bool Follow(std::span<const uint8_t> choices);

  Work work() const;
  std::vector<Work> Branches();
  void Grow(BatchResult& result);

 private:
  bool HasFormula() const { return query_.kind == Kind::kBlokus && growth_.order() == 1; }
  bool Splits() const;
  Work LeafWork() const;
  uint64_t Count();

  Query query_;
  int copies_;
  Growth growth_;
};

}  // namespace ice::polyomino
