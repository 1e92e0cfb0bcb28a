#pragma once

#include <vector>

#include "common/polyomino/farm/seed_splitter.h"

namespace ice::polyomino {

// Turns the progress of a slice into the share of its computing time, from 0 to 1.
//
// Progress is by Work, which must never change since it places the borders between slices. As a
// measure of time, Work is off by up to seven times for the sweeps of a large count, and most for
// those that come first.
class TimeScale {
 public:
  TimeScale(const Query& query, Slice slice);

  // The share of the time that has passed when the slice has made this progress; see Batch.
  double ShareBefore(double progress) const;

  // The share of the time that this seed takes. 0 unless it is a sweep.
  double ShareOf(const Seed& seed) const;

 private:
  struct Point {
    double progress = 0;
    double seconds = 0;
  };

  Query query_;
  std::vector<Point> points_ = {{}};  // In order. Between two, time is in step with progress.
};

}  // namespace ice::polyomino
