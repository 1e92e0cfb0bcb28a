#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "absl/status/status.h"
#include "common/search/space/stamp.h"
#include "common/search/store/visited_table.h"

namespace ice {

// Gathers one-word keys, and shows them to a visitor a group at a time, until it fails.
class KeyGroups {
 public:
  KeyGroups(StampedKeysVisitor visit, bool stamped) : visit_(visit), stamped_(stamped) {}

  void Add(uint64_t key, Stamp stamp) {
    keys_[size_] = key;
    stamps_[size_] = stamp;
    if (++size_ == keys_.size()) Show();
  }

  absl::Status Finish() {
    Show();
    return status_;
  }

 private:
  void Show() {
    const KeyList keys = std::span(keys_).first(std::exchange(size_, 0));
    if (!status_.ok() || keys.empty()) return;
    status_ = visit_(keys, {.each = stamped_ ? stamps_.data() : nullptr});
  }

  const StampedKeysVisitor visit_;
  const bool stamped_;
  std::array<uint64_t, VisitedTable::kGroupKeys> keys_;
  std::array<Stamp, VisitedTable::kGroupKeys> stamps_;
  size_t size_ = 0;
  absl::Status status_;
};

}  // namespace ice
