#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <limits>

#include "common/base/limits.h"

namespace ice {

// Compares the planners on one puzzle, so that effort goes to those that get somewhere.
//
// A planner's outlook is the fewest flaws that it has had, and worsens while it fails to beat that.
// So a leader that is stuck loses its lead after a few times the effort that got it there.
//
// Not thread-safe.
class Standings {
 public:
  class Entry {
   public:
    void Record(int64_t flaws, Effort spent) {
      if (flaws < fewest_flaws_) {
        fewest_flaws_ = flaws;
        spent_at_fewest_ = spent;
      }
      const double stall = (spent + kGrace) / (spent_at_fewest_ + kGrace);
      outlook_ = (fewest_flaws_ + kFlawsOfNoAccount) * stall * stall;
    }

   private:
    friend Standings;

    static constexpr double kGrace = 50'000;         // Less effort than this shows no stall.
    static constexpr double kFlawsOfNoAccount = 10;  // The last few say little about what is left.

    int64_t fewest_flaws_ = std::numeric_limits<int64_t>::max();
    Effort spent_at_fewest_ = 0;
    double outlook_ = std::numeric_limits<double>::infinity();
  };

  // The entry lasts as long as the standings.
  Entry& Join() { return entries_.emplace_back(); }
  static void Withdraw(Entry& entry) { entry = {}; }

  // By how much to divide its weight. It has recorded its flaws.
  double HandicapOf(const Entry& entry) const {
    constexpr double kLargestHandicap = 32;
    const double behind =
        entry.outlook_ / std::ranges::min(entries_, {}, &Entry::outlook_).outlook_;
    return std::min(behind * behind, kLargestHandicap);
  }

 private:
  std::deque<Entry> entries_;
};

}  // namespace ice
