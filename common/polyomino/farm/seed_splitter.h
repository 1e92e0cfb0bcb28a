#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/polyomino/farm/seed.h"

namespace ice::polyomino {

// A slice of a query, or what is left of it.
struct PieceRequest {
  Query query;
  Slice slice = {};
  Seed after = {};  // The last seed that is already grown. Empty when there is none.
};

// The estimated work of a request's whole slice.
Work WorkOf(const PieceRequest& request);

// Consecutive seeds that are grown together.
struct Batch {
  std::vector<Seed> seeds = {};
  double progress = 0;  // The estimated share of the slice that is done after them, from 0 to 1.
};

// Cuts a request into batches, in the order of the output.
//
// The tree's root owns a stretch of a line, and each fork shares its stretch among its branches by
// their work. Slices are equal lengths of that line, so finding one takes a single descent, and a
// leaf is in the slice where its stretch starts. Holds one path of the tree. Not thread-safe.
class SeedSplitter {
 public:
  // The more `growers` share the work, the smaller the batches. The results add up to the same.
  SeedSplitter(PieceRequest request, int growers);

  // Nothing when the slice is finished.
  std::optional<Batch> Next();

 private:
  struct Stretch {
    Seed seed;
    Work work;
    uint64_t begin;
    uint64_t end;
  };

  int SliceAt(uint64_t position) const;

  Work BatchWork() const;
  bool IsPartlyGrown(const Seed& seed) const;
  bool MustSplit(const Stretch& stretch) const;

  // Puts the branches that reach into this slice on the stack. False when there is no fork.
  bool Split(const Stretch& stretch);

  const PieceRequest request_;
  const Work work_per_grower_;
  double progress_ = 0;
  std::vector<Stretch> stack_;  // The next in order is last.
};

}  // namespace ice::polyomino
