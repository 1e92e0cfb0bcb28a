#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/threads.h"
#include "common/board/board.h"
#include "common/proof/certificate/position_list.h"
#include "common/proof/find/pruning.h"

namespace ice {

// Turns the positions of a search into a PositionList.
//
// A line of the list names the cells in which a position differs from the one before, so each block
// is sorted first. Costs about 10 MiB, however many positions there are. Not thread-safe.
class PositionWriter {
 public:
  // `root` is the end of the puzzle that the search grew from. Both must outlive the writer.
  // With `threads` above 1, a helper writes each block while the next one fills.
  PositionWriter(const Board& root, std::span<const WindowTable> tables, int threads = 1);

  // The position that has the `extra` bits beside the root's, and lacks the `missing`. Each is in
  // reading order. Leaves out the root and what a table rules out, which the checker does not need.
  absl::Status Add(std::span<const Cell> extra, std::span<const Cell> missing);

  absl::StatusOr<std::shared_ptr<const PositionList>> Finish() &&;

 private:
  // Where the numbers of a position's differing cells are in its block.
  struct Entry {
    uint64_t rank = 0;  // Made of its first cells, so that sorting rarely has to look at the rest.
    uint32_t first = 0;
    uint32_t count = 0;
  };

  struct Block {
    std::vector<int> cells;
    std::vector<Entry> entries;

    std::span<const int> CellsOf(Entry entry) const { return {&cells[entry.first], entry.count}; }
  };

  bool IsRuledOut(std::span<const Cell> extra, std::span<const Cell> missing);
  absl::Status PassBlockOn(bool to_helper);
  absl::Status WriteBlock(Block block);

  const Board& root_;
  const std::span<const WindowTable> tables_;
  const int threads_;
  Board position_;  // The root, if there are tables.
  Block filling_;
  std::vector<int> unsorted_;  // Scratch.

  // These are the helper's while it runs.
  Block full_;
  std::vector<int> last_written_;
  std::shared_ptr<PositionList> list_ = std::make_shared<PositionList>();
  absl::Status written_;
  ThreadGroup helper_;
};

}  // namespace ice
