#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "absl/time/time.h"
#include "common/base/waiting.h"
#include "common/polyomino/farm/farm.h"
#include "common/program/progress_line.h"

namespace ice::polyomino {

// The progress line of a list or a count. The time left is at the pace of the last half to three
// quarters of this run, since a count's first sweeps are unlike the rest, and workers come and go.
//
// Shares are of the whole slice, from 0 to 1. Thread-safe.
class ProgressMeter {
 public:
  ProgressMeter(PieceRequest request, bool requested)
      : request_(std::move(request)), line_(requested) {}

  // For the share that earlier runs have delivered.
  void Skip(double share);

  // With the pieces of a list so far.
  void Note(const Delivery& delivery, std::optional<uint64_t> pieces);

  void Note(const SweepProgress& progress);

 private:
  // A moment of this run.
  struct Mark {
    absl::Duration time = Uptime();
    double worked = 0;  // The share done by then, less what earlier runs did.
  };

  void Show(std::optional<uint64_t> pieces);

  const PieceRequest request_;
  const Mark start_;
  std::mutex mutex_;
  ProgressLine line_;
  double skipped_ = 0;
  double delivered_ = 0;
  std::map<Seed, double> undelivered_;  // What each sweep in flight has done.
  Mark older_;                          // The pace is measured from here.
  Mark newer_;                          // Takes its place once the run is twice as old.
};

}  // namespace ice::polyomino
