#include "common/search/space/dead_ends.h"

#include <numeric>
#include <utility>

namespace ice {

DeadEnds::DeadEnds(const Field& field, const Board& start) : field_(field) {
  if (field.pruning == nullptr || field.pruning->windows.empty()) return;
  firsts_.resize(field.area() + 1);
  for (const WindowTable& table : field.pruning->windows) {
    for (const Cell cell : table.cells) {
      if (field.changeable.Has(cell)) ++firsts_[field.NumberOf(cell)];
    }
  }
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  memberships_.resize(firsts_.back());
  for (const WindowTable& table : field.pruning->windows) {
    const auto index = static_cast<uint32_t>(windows_.size());
    Window window = {.viable = table.viable.data(), .start_pattern = 0};
    for (size_t i = 0; i < table.cells.size(); ++i) {
      const Cell cell = table.cells[i];
      const auto bit = static_cast<uint16_t>(1U << i);
      if (start.Has(cell)) window.start_pattern |= bit;
      if (field.changeable.Has(cell)) memberships_[--firsts_[field.NumberOf(cell)]] = {index, bit};
    }
    windows_.push_back(window);
  }
}

template <typename Visitor>
void DeadEnds::ForEachMembership(const Difference& difference, Visitor visit) const {
  for (const std::vector<Cell>* cells : {&difference.extra, &difference.missing}) {
    for (const Cell cell : *cells) {
      const int number = field_.NumberOf(cell);
      const uint32_t end = firsts_[number + 1];
      for (uint32_t i = firsts_[number]; i < end; ++i) visit(memberships_[i]);
    }
  }
}

bool DeadEnds::Includes(const Difference& from_start, Changes& changes) const {
  changes.resize(windows_.size());
  size_t touches = 0;
  ForEachMembership(from_start, [&](Membership member) {
    changes[member.window] ^= member.pattern_bit;
    ++touches;
  });

  uint64_t viable = 1;
  const auto check = [&](size_t index) {
    const unsigned pattern = windows_[index].start_pattern ^ std::exchange(changes[index], 0);
    viable &= windows_[index].viable[pattern / 64] >> (pattern % 64);
  };
  if (touches < windows_.size()) {
    ForEachMembership(from_start, [&](Membership member) { check(member.window); });
  } else {
    for (size_t index = 0; index < windows_.size(); ++index) check(index);
  }
  return viable == 0;
}

}  // namespace ice
