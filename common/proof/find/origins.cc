#include "common/proof/find/origins.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "common/proof/find/row_bits.h"

namespace ice {
namespace {

// The open rows of a board, or its open columns.
class OpenLines {
 public:
  explicit OpenLines(int count) : open_(count, 1) {}

  bool Has(int line) const { return open_.Contains({line, 0}) && open_.Has({line, 0}); }
  std::span<const uint64_t> words() const { return open_.Row(0); }
  bool has_news() const { return !news_.empty(); }

  // Two open neighbours put a pair into every crossing line, and so make every cell an origin.
  bool has_neighbours() const { return has_neighbours_; }

  // `board` has these lines as its rows.
  void OpenThoseWithPairs(const Board& board) {
    for (int y = 0; y < board.height() && !has_neighbours_; ++y) {
      uint64_t pairs = 0;
      for (int x = 0; x < board.width(); x += Board::kWordBits) {
        pairs |= WordAt(board, {x, y}) & WordAt(board, {x + 1, y});
      }
      if (pairs != 0) Open(y);
    }
  }

  // A bit beside an open line makes a pair in the line that crosses it there.
  void SpreadTo(OpenLines& crossing, const Board& board) {
    for (const int y : news_) {
      for (int x = 0; x < board.width(); x += Board::kWordBits) {
        uint64_t opened = WordAt(board, {x, y - 1}) | WordAt(board, {x, y + 1});
        opened &= ~WordAt(crossing.open_, {x, 0});
        for (; opened != 0; opened &= opened - 1) crossing.Open(x + std::countr_zero(opened));
      }
    }
    news_.clear();
  }

 private:
  void Open(int line) {
    has_neighbours_ = has_neighbours_ || Has(line - 1) || Has(line + 1);
    open_.Set({line, 0});
    news_.push_back(line);
  }

  Board open_;
  std::vector<int> news_;  // Open, but not spread yet.
  bool has_neighbours_ = false;
};

}  // namespace

std::optional<Board> Origins(const Board& end) {
  OpenLines rows(end.height());
  rows.OpenThoseWithPairs(end);
  if (rows.has_neighbours()) return std::nullopt;

  const Board transposed = end.Transposed();
  OpenLines columns(end.width());
  columns.OpenThoseWithPairs(transposed);
  while (rows.has_news() || columns.has_news()) {
    rows.SpreadTo(columns, end);
    columns.SpreadTo(rows, transposed);
    if (rows.has_neighbours() || columns.has_neighbours()) return std::nullopt;
  }

  Board origins(end.width(), end.height());
  for (int y = 0; y < end.height(); ++y) {
    if (rows.Has(y)) {
      FlipExtent(origins.Row(y), {0, end.width() - 1});
    } else {
      std::ranges::transform(end.Row(y), columns.words(), origins.Row(y).begin(), std::bit_or());
    }
  }
  return origins;
}

}  // namespace ice
