#pragma once

#include <vector>

#include "common/polyomino/farm/seed_splitter.h"

namespace ice::polyomino {

// Turns the progress of a slice into the share of its computing time, from 0 to 1.
//
// Progress is by Work, which must never change since it places the borders between slices. For the
// sweeps of a large count it is off by up to seven times, and most for those that come first.
class TimeScale {
 public:
  TimeScale(const Query& query, Slice slice);

  // For the progress of a batch.
  double ShareBefore(double progress) const;

  // 0 unless the seed is a sweep.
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
