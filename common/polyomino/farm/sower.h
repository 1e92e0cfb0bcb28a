#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/polyomino/farm/seed.h"

namespace ice::polyomino {

// A part of a job, or what is left of it.
struct Order {
  Job job;
  Part part = {};
  Seed after = {};  // The last seed that is already grown. Empty when there is none.
};

// The estimated work of an order's whole part.
Work WorkOf(const Order& order);

// Consecutive seeds that are grown together.
struct Batch {
  std::vector<Seed> seeds = {};
  double progress = 0;  // The estimated share of the part that is done after them, from 0 to 1.
};

// Cuts an order into batches, in the order of the output.
//
// The tree's root owns a stretch of a line, and each fork shares its stretch among its branches by
// their work. Parts are equal lengths of that line, so finding one takes a single descent, and a
// leaf is in the part where its stretch starts. Holds one path of the tree. Not thread-safe.
class Sower {
 public:
  // The more `growers` share the work, the smaller the batches. The harvests add up to the same.
  Sower(Order order, int growers);

  // Nothing when the part is finished.
  std::optional<Batch> Next();

 private:
  struct Stretch {
    Seed seed;
    Work work;
    uint64_t begin;
    uint64_t end;
  };

  int PartAt(uint64_t position) const;

  Work BatchWork() const;
  bool MustSplit(const Stretch& stretch) const;

  // Puts the branches that reach into this part on the stack. False when there is no fork.
  bool Split(const Stretch& stretch);

  const Order order_;
  const Work work_per_grower_;
  double progress_ = 0;
  std::vector<Stretch> stack_;  // The next in order is last.
};

}  // namespace ice::polyomino
