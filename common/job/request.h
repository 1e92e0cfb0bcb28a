// What a job is to do. Plain data, the same for this machine, ice-remote and the daemons.

#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "common/board/board.h"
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
  bool list_positions = false;  // As in SolveOptions. They come as events.
};

// To count the positions that a board can reach.
struct ExploreRequest {
  Board start;
  bool workers_only = false;
};

using JobRequest = std::variant<SolveRequest, ExploreRequest, polyomino::PieceRequest>;

// For logs and lists.
struct JobTitle {
  std::string kind;     // "solve", "explore", "count" or "list".
  std::string subject;  // "16x16 with 90 bits", "pieces of 18 squares".
};
JobTitle TitleOf(const JobRequest& request);

}  // namespace ice
