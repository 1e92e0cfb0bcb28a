// What a job is to do. Plain data, the same for this machine, ice-remote and the daemons.

#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "absl/time/time.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/polyomino/farm/seed_splitter.h"
#include "common/solver/solver.h"

namespace ice {

struct SolveRequest {
  Puzzle puzzle;
  std::string engines = "auto";  // As ParseEngines() reads them.
  bool shortest = false;
  uint64_t seed = 0;
  Share share = {};             // Only for a worker.
  bool workers_only = false;    // The coordinator leaves even the search's first steps to them.
  bool list_positions = false;  // As in SolveOptions. The positions come as events.
};

// To count the positions that a board can reach.
struct ExploreRequest {
  Board start;
  bool workers_only = false;
};

// To make a solution shorter. The verdict is the best one found in that time.
struct ShortenRequest {
  Puzzle puzzle;
  Moves moves;
  absl::Duration time;
  uint64_t seed = 0;
  bool searches = false;  // Only for a worker. As in ShortenOptions.
};

using JobRequest =
    std::variant<SolveRequest, ExploreRequest, ShortenRequest, polyomino::PieceRequest>;

// For logs and lists.
struct JobTitle {
  std::string kind;     // "solve", "shorten", "explore", "count" or "list".
  std::string subject;  // "16x16 with 90 bits", "pieces of 18 squares".
};
JobTitle TitleOf(const JobRequest& request);

}  // namespace ice
