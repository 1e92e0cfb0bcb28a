#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/polyomino/matrix/bucket.h"
#include "common/polyomino/matrix/packing.h"
#include "common/polyomino/matrix/pass.h"
#include "common/polyomino/matrix/shard_store.h"

namespace ice::polyomino {

// One thread's share of a pass: takes shards out of a store, and puts the states that they lead to
// into the next pass's shards. After an error it is of no more use. Not thread-safe.
class ShardRunner {
 public:
  // The arguments must outlive the runner. `size` is the sweep's. States that would take more than
  // `bucket_memory` unpacked are run in halves, which leaves some equal ones apart.
  ShardRunner(const Strip& strip, int size, ShardStore& store, MemoryBudget& memory,
              size_t bucket_memory);

  absl::Status Begin(const Pass& pass, const Pass& next);

  // DataLoss if the shard holds anything but packed states of this sweep.
  absl::Status Run(int shard, const Limits& limits);

  // Stores the states that it has held back, and returns the sum of its shards since Begin().
  absl::StatusOr<PassResult> End();

 private:
  // The packed states of one bucket, as a list through links_.
  struct Chain {
    uint32_t last = 0;
    uint32_t states = 0;
    uint32_t counts = 0;
    int count_bytes = 0;  // Of the longest count.
  };

  struct Link {
    uint32_t place;  // In packed_.
    uint32_t previous;
  };

  // Moves a shard from the store to packed_, and returns its size.
  absl::StatusOr<size_t> Load(ShardId id);

  absl::Status SortIntoChains(size_t bytes);

  absl::Status RunChain(const Chain& chain);
  absl::Status RunInHalves(const Chain& chain);

  // Takes the states through the pass, and keeps the results unless the bucket has overflowed.
  // False, with nothing kept, if the bucket has too little memory.
  template <typename Count>
  bool RunBucket(const Chain& chain);

  // Hands a state to the next pass. At the end of a row, a piece may end too.
  template <typename Count>
  void Keep(Boundary boundary, int least, std::span<const Count> counts);

  void StoreBlock(int shard);

  const Strip& strip_;
  const int size_;
  ShardStore& store_;
  MemoryBudget& memory_;
  const Packing packing_;
  const size_t full_block_;  // A longer block may have no room for another state.

  Pass pass_;
  Pass next_;
  std::optional<Sorter> sorter_;
  std::optional<Sorter> next_sorter_;
  bool ends_row_ = false;
  int least_squares_ = 0;
  PassResult result_;

  Scratch<char> packed_;
  Scratch<Link> links_;
  std::vector<Chain> chains_;
  MemoryBudget bucket_memory_;
  Bucket bucket_;

  Scratch<char> blocks_;  // One that is being filled for each of the next pass's shards.
  std::vector<size_t> block_sizes_;
  absl::Status stored_;  // The first failure to store a block.
};

}  // namespace ice::polyomino
