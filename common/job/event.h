// What a job reports while it runs.

#pragma once

#include <functional>
#include <string>
#include <variant>

#include "absl/status/status.h"
#include "common/board/move.h"
#include "common/job/stats.h"
#include "common/polyomino/farm/farm.h"
#include "common/proof/certificate/position_list.h"

namespace ice {

// Workers have taken the job.
struct Started {
  int threads = 0;  // Of all those workers together.
};

// One line, without its end, about workers that are lost or unusable.
struct Warning {
  std::string text;
};

// The shortest solution so far, for a ShortenRequest. The receiver must replay it.
struct Shortened {
  Moves moves;
};

// A puzzle's JobStats come several times a second, and once before the end. Deliveries of pieces
// come in order and once each, and those received still count if the job then fails. Between
// them comes the progress of long sweeps. The positions of a search that ran dry come just before
// the result, as one block or more.
using JobEvent = std::variant<Started, Warning, JobStats, polyomino::Delivery,
                              polyomino::SweepProgress, PositionBlock, Shortened>;

// Called one at a time, from any thread. The job waits meanwhile. An error for a delivery ends it.
using EventSink = std::function<absl::Status(const JobEvent&)>;

inline absl::Status IgnoreEvent(const JobEvent& /*event*/) { return absl::OkStatus(); }

}  // namespace ice
