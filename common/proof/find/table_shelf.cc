#include "common/proof/find/table_shelf.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ice {
namespace {

// Each further table prunes a little more and slows every position down.
constexpr size_t kMaxTables = 12;

// Smaller windows say little that the list of slides does not.
constexpr size_t kMinTableCells = 5;
constexpr size_t kMaxTableCells = 16;

bool OverlapMuch(std::span<const Cell> a, std::span<const Cell> b) {
  const size_t shared =
      std::ranges::count_if(a, [b](Cell cell) { return std::ranges::find(b, cell) != b.end(); });
  return 3 * shared > 2 * std::min(a.size(), b.size());
}

}  // namespace

void TableShelf::Offer(std::span<const Cell> cells, std::span<const uint64_t> viable) {
  if (cells.size() < kMinTableCells || cells.size() > kMaxTableCells) return;
  int count = 0;
  for (const uint64_t word : viable) count += std::popcount(word);
  const double share = std::ldexp(count, -static_cast<int>(cells.size()));
  if (share >= (entries_.size() == kMaxTables ? entries_.back().viable_share : 1)) return;

  const auto overlaps = [cells](const Entry& entry) {
    return OverlapMuch(entry.table.cells, cells);
  };
  const auto place = std::ranges::lower_bound(entries_, share, {}, &Entry::viable_share);
  if (std::any_of(entries_.begin(), place, overlaps)) return;
  const auto rank = place - entries_.begin();
  std::erase_if(entries_, overlaps);
  entries_.insert(entries_.begin() + rank,
                  {share, {{cells.begin(), cells.end()}, {viable.begin(), viable.end()}}});
  if (entries_.size() > kMaxTables) entries_.pop_back();
}

std::vector<WindowTable> TableShelf::Tables() const {
  std::vector<WindowTable> tables;
  tables.reserve(entries_.size());
  for (const Entry& entry : entries_) tables.push_back(entry.table);
  return tables;
}

}  // namespace ice
