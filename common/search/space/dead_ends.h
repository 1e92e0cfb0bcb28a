#pragma once

#include <cstdint>
#include <vector>

#include "common/board/board.h"
#include "common/search/space/field.h"
#include "common/search/space/space.h"

namespace ice {

// Recognises positions that show, in some window, a pattern that occurs in no solution. No solution
// passes through such a position, so neither side needs to expand it.
//
// It starts from the start's patterns, and reads only the windows in which a position differs from
// the start. Immutable, and so thread-safe.
class DeadEnds {
 public:
  // Scratch for one thread: by window, the cells of its pattern that differ. All zero between
  // calls.
  using Changes = std::vector<uint16_t>;

  // Keeps a reference to `field`.
  DeadEnds(const Field& field, const Board& start);

  bool empty() const { return windows_.empty(); }

  bool Includes(const Difference& from_start, Changes& changes) const;

 private:
  struct Window {
    const uint64_t* viable;
    uint16_t start_pattern;
  };

  struct Membership {
    uint32_t window;
    uint16_t pattern_bit;
  };

  template <typename Visitor>
  void ForEachMembership(const Difference& difference, Visitor visit) const;

  const Field& field_;
  std::vector<Window> windows_;
  std::vector<Membership> memberships_;  // Grouped by cell.
  std::vector<uint32_t> firsts_;         // By cell number: where its group begins.
};

}  // namespace ice
