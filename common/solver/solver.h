#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/search/driver/search_storage.h"
#include "common/solver/engine_table.h"
#include "common/solver/verdict.h"

namespace ice {

// What one engine has done so far, summed over its instances.
struct EngineStats {
  std::string engine;
  Effort effort = 0;
  std::string detail;  // In the engine's own terms: "12,345 positions".
  bool answered = false;
  int64_t least_moves = 0;  // It has proved that no solution has fewer.
};

// One of several solvers that work on the same puzzle. They deal out the copies of the engines
// among them, so that no two run the same copy.
struct Share {
  int index = 0;
  int count = 1;
};

struct SolveOptions {
  EngineSet engines = AllEngines();
  bool shortest = false;  // Exactly the fewest moves.
  uint64_t seed = 0;
  Share share = {};

  // A search that runs dry also lists its positions, as a certificate needs.
  bool list_positions = false;

  // Only a caller that has the moves replayed by someone else may turn this off.
  bool replay = true;

  // Its snapshots also keep the finished parts and stages.
  SearchStorage storage = {};

  // The callbacks are optional, and are called one at a time from any of the solver's threads.

  // Called at most once, when the cheap steps have failed. It returns the threads to use, and may
  // set the limit of the memory budget. Finding out what the machine has free takes longer than an
  // easy puzzle does.
  std::function<int()> widen = {};

  // Called at most once, when the engines have worked for a few milliseconds without a verdict.
  std::function<void()> on_not_easy = {};

  // Called about ten times a second, first after a tenth of a second.
  std::function<void(const std::vector<EngineStats>&)> on_progress = {};

  // Called when the search has filled its memory and the other engines go on.
  std::function<void(const std::string&)> on_notice = {};

  // Wraps each turn of an engine, a millisecond or so, so that jobs can share a machine's cores.
  // Optional too, but may be called from several threads at once.
  std::function<void(absl::FunctionRef<void()> turn)> run_turn = {};
};

struct Outcome {
  Verdict verdict;
  std::vector<EngineStats> stats = {};
};

// Decides a puzzle with the portfolio of engines. Moves have been replayed by the plain rules, and
// Impossible rests on a proof. Returns within a few milliseconds of a stop request or the deadline,
// unless it has searches to save.
Outcome Solve(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits);

}  // namespace ice
