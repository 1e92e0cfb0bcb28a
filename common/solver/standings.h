#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <limits>

#include "common/base/limits.h"

namespace ice {

// Compares the planners on one puzzle, so that effort goes to those that get somewhere.
//
// A planner stalls while it fails to beat the fewest flaws that it has had. It then loses weight,
// unless the others have more flaws or have stalled for longer. One that is merely behind loses
// nothing: some planners start slowly and finish first.
//
// Not thread-safe.
class Standings {
 public:
  class Entry {
   public:
    explicit Entry(Effort grace) : grace_(grace) {}

    void Record(int64_t flaws, Effort spent) {
      if (flaws < kProgress * fewest_flaws_) {
        fewest_flaws_ = flaws;
        spent_at_fewest_ = spent;
      }
      stall_ = (spent + grace_) / (spent_at_fewest_ + grace_);
    }

    void Withdraw() { fewest_flaws_ = kNone; }

   private:
    friend Standings;

    static constexpr double kNone = std::numeric_limits<double>::infinity();
    static constexpr double kProgress = 0.7;  // A stall ends when the flaws fall to this share.
    static constexpr double kFlawsOfNoAccount = 10;  // The last few say little about what is left.

    double Outlook() const { return (fewest_flaws_ + kFlawsOfNoAccount) * stall_ * stall_; }

    double grace_;
    double fewest_flaws_ = kNone;
    Effort spent_at_fewest_ = 0;
    double stall_ = 1;
  };

  // `first_flaws` is what every planner starts with.
  Standings(int64_t first_flaws, int64_t cells)
      : grace_(kLeastGrace + kGracePerFlaw * first_flaws + kGracePerCell * cells) {}

  // The entry lasts as long as the standings.
  Entry& Join() { return entries_.emplace_back(grace_); }

  // By how much to divide the weight of a planner, which must have recorded its flaws.
  double HandicapOf(const Entry& entry) const {
    const double behind =
        entry.Outlook() / std::ranges::min(entries_, {}, &Entry::Outlook).Outlook();
    const double stall = entry.stall_ * entry.stall_;
    return std::min({behind * behind, stall * stall, kLargestHandicap});
  }

 private:
  // A planner's stall is its effort over that at its last progress, each plus a grace. The grace
  // is about what a puzzle of that size takes anyway, so that a slow start is no stall.
  static constexpr Effort kLeastGrace = 30'000;
  static constexpr Effort kGracePerFlaw = 15;
  static constexpr Effort kGracePerCell = 2;  // One path's search may cover the board.

  static constexpr double kLargestHandicap = 16;

  const Effort grace_;
  std::deque<Entry> entries_;
};

}  // namespace ice
