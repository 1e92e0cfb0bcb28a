#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

#include "absl/time/time.h"
#include "common/base/waiting.h"
#include "common/polyomino/farm/farm.h"
#include "common/polyomino/farm/time_scale.h"
#include "common/program/progress_line.h"

namespace ice::polyomino {

// The progress line of a list or a count. The time left is at the pace of the last half to three
// quarters of this run, since a count's first sweeps are unlike the rest, and workers come and go.
//
// Shares are of the whole slice's time, from 0 to 1. Thread-safe.
class ProgressMeter {
 public:
  ProgressMeter(const Query& query, Slice slice, bool requested)
      : scale_(query, slice), line_(requested) {}

  // Takes the progress that a checkpoint held, which must not count toward this run's pace.
  void Skip(double progress);

  // For a list, `pieces` is how many have been printed so far.
  void Note(const Delivery& delivery, std::optional<uint64_t> pieces);

  void Note(const SweepProgress& progress);

 private:
  // How far this run had come at some time.
  struct Reading {
    absl::Duration time = Uptime();
    double worked = 0;  // The share done by then, less what earlier runs did.
  };

  void Show(std::optional<uint64_t> pieces);

  const TimeScale scale_;
  const Reading start_;
  std::mutex mutex_;
  ProgressLine line_;
  double skipped_ = 0;
  double delivered_ = 0;
  std::map<Seed, double> undelivered_;  // What each sweep in flight has done.
  Reading older_;                       // The pace is measured from here.
  Reading newer_;                       // Takes its place once the run is twice as old.
};

}  // namespace ice::polyomino
