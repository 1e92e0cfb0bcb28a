// The yardstick for `ice explore`: a plain one-thread breadth-first search on absl::flat_hash_set.
// It packs a position into the same word as the product does, and so takes boards of up to 64
// cells.
//
//   search_baseline START.pbm        prints the number of reachable positions

#include <bit>
#include <cstdint>
#include <iostream>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "common/base/exit_status.h"
#include "common/board/board_file.h"

namespace ice {
namespace {

constexpr int kMaxBaselineCells = 64;

// Calls `visit` with each position that one move leads to.
template <typename Visitor>
void ForEachSuccessor(uint64_t position, Rectangle board, Visitor visit) {
  const auto mask_of = [&](Cell cell) { return uint64_t{1} << (cell.y * board.width + cell.x); };
  for (uint64_t bits = position; bits != 0; bits &= bits - 1) {
    const int number = std::countr_zero(bits);
    const Cell from = {number % board.width, number / board.width};
    for (const Direction direction : kDirections) {
      Cell to = from;
      Cell next = Step(to, direction);
      for (; board.Contains(next) && (position & mask_of(next)) == 0; next = Step(to, direction)) {
        to = next;
      }
      if (to != from && board.Contains(next)) visit(position ^ mask_of(from) ^ mask_of(to));
    }
  }
}

size_t CountPositions(const Board& start) {
  uint64_t root = 0;
  start.ForEachBit([&](Cell cell) { root |= uint64_t{1} << (cell.y * start.width() + cell.x); });
  absl::flat_hash_set<uint64_t> visited = {root};
  std::vector<uint64_t> next_level = {root};
  while (!next_level.empty()) {
    for (const uint64_t position : std::exchange(next_level, {})) {
      ForEachSuccessor(position, {0, 0, start.width(), start.height()}, [&](uint64_t successor) {
        if (visited.insert(successor).second) next_level.push_back(successor);
      });
    }
  }
  return visited.size();
}

absl::Status RunBaseline(int argc, char** argv) {
  if (argc != 2) return absl::InvalidArgumentError("usage: search_baseline START.pbm");
  const absl::StatusOr<Board> start = ReadBoard(argv[1]);
  if (!start.ok()) return start.status();
  if (start->area() > kMaxBaselineCells) {
    return absl::InvalidArgumentError("the baseline takes boards of up to 64 cells");
  }
  std::cout << CountPositions(*start) << '\n';
  return absl::OkStatus();
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) {
  const absl::Status status = ice::RunBaseline(argc, argv);
  if (!status.ok()) std::cerr << status.message() << '\n';
  return static_cast<int>(ice::ExitStatusFor(status));
}
