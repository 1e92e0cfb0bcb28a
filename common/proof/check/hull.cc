#include "common/proof/check/hull.h"

#include <algorithm>

namespace ice::check {

void Hull::Span::Include(int place) {
  first = std::min(first, place);
  last = std::max(last, place);
}

Hull::Hull(const Board& board) : rows_(board.height()), columns_(board.width()) {
  board.ForEachBit([&](Cell bit) { rows_[bit.y].Include(bit.x); });
  std::vector<Span> done_rows(rows_.size());
  std::vector<Span> done_columns(columns_.size());
  while (Spread(rows_, done_rows, columns_)) Spread(columns_, done_columns, rows_);
}

// Puts each cell of `lines` into the line that crosses there, skipping those that are `done`.
// Returns whether there were any.
bool Hull::Spread(const std::vector<Span>& lines, std::vector<Span>& done,
                  std::vector<Span>& crossing) {
  bool any = false;
  for (int line = 0; line < std::ssize(lines); ++line) {
    const Span now = lines[line];
    const Span old = done[line];
    for (int place = now.first; place <= now.last; ++place) {
      if (place == old.first) {
        place = old.last;
      } else {
        crossing[place].Include(line);
        any = true;
      }
    }
    done[line] = now;
  }
  return any;
}

bool Hull::Isolates(Rectangle box) const {
  const auto stay_within = [](const std::vector<Span>& lines, int first_line, int count,
                              int first_place, int length) {
    return std::all_of(
        lines.begin() + first_line, lines.begin() + first_line + count,
        [&](Span span) { return span.first >= first_place && span.last < first_place + length; });
  };
  return stay_within(rows_, box.y, box.height, box.x, box.width) &&
         stay_within(columns_, box.x, box.width, box.y, box.height);
}

}  // namespace ice::check
