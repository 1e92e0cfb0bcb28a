#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/polyomino/farm/family_fork.h"
#include "common/polyomino/matrix/sweep.h"

namespace ice::polyomino {

// Whether the transfer matrix counts any of the query's terms.
bool HasSweeps(const Query& query);

// Where a seed of a table leads. Its first choice is a term, and the term's method has the rest:
//
//   transfer matrix   one of SweepsOf(), and then one of Halves() any number of times
//   enumeration       a size less the smallest, one of FamiliesOf(), and a FamilyFork's choices
//   blokus            none
//
// Call only one of Branches() and Grow(), and only once.
class TableFork {
 public:
  explicit TableFork(const Query& query) : query_(query) {}

  // False when the tree has no such path.
  bool Follow(std::span<const uint8_t> choices);

  // Whether the seed has made enough choices to be grown: it names a sweep, a family or the blokus
  // term.
  bool CanGrow() const { return term_ == kBlokusTerm || sweep_ || family_; }

  Work work();
  std::vector<Work> Branches();

  // Only for a seed that can be grown, and is no sweep.
  void Grow(BatchResult& result);

  // Nothing unless the seed names a sweep.
  const std::optional<Sweep>& sweep() const { return sweep_; }

 private:
  SymmetryClass symmetry() const { return static_cast<SymmetryClass>(*term_); }
  size_t Choices() const;
  void Choose(uint8_t choice);

  Query query_;
  std::optional<int> term_;
  std::vector<Sweep> sweeps_;  // To choose from.
  std::optional<Sweep> sweep_;
  std::optional<int> size_;
  std::vector<Family> families_;  // To choose from.
  std::optional<FamilyFork> family_;
};

}  // namespace ice::polyomino
