#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/limits.h"
#include "common/board/board.h"

namespace ice {

class Blackboard;
class Engine;
struct EngineContext;

// The verdicts that an engine can reach.
enum class Concludes : uint8_t { kSolved, kImpossible, kEither };

// How many copies of an engine are worth running, each with its own seed.
enum class Copies : uint8_t {
  kOne,  // No seed varies it, so of the solvers that share a puzzle only the first runs it.
  kOnePerSolver,
  kOnePerThread,
};

// An engine's claim on the cores. Effort is shared out in proportion to the weights.
struct Pace {
  Effort delay = 0;  // It starts once an engine of weight 1 has had this much effort.
  double weight = 1;

  // Most engines that will ever decide a puzzle do so early, so the weight drops after a sprint.
  Effort sprint = 0;
  double late_weight = weight;

  // The effort that an engine of weight 1 is due by the time this one has had `spent`.
  double ClockAt(Effort spent) const {
    const Effort early = std::min(spent, sprint);
    return delay + early / weight + (spent - early) / late_weight;
  }
};

// A row of the table: all that the rest of the program knows about an engine.
struct EngineSpec {
  absl::string_view name;
  Concludes concludes = Concludes::kSolved;

  // Whether it goes through all positions. Given the memory, such an engine decides every puzzle
  // and can find the fewest moves. It sizes itself by the limits, and uses the threads left over.
  bool exhaustive = false;

  // Whether it is worth running on a puzzle; null if it always is. An engine that declines is never
  // made. But it is not asked when no other engine can find moves, so it must still give up by
  // itself where it cannot work.
  std::function<bool(const Blackboard&)> suits = nullptr;

  Copies copies = Copies::kOne;

  // Whether its copies divide the work on a puzzle among them; null if they always race.
  std::function<bool(const Blackboard&)> cooperates = nullptr;

  int styles = 1;  // Its copies take this many settings in rotation, and each setting is run.
  Pace small_pace = {};
  Pace big_pace = {};

  // If set, it takes the place of those two.
  std::function<Pace(const Blackboard&)> pace_for = nullptr;

  std::function<std::unique_ptr<Engine>(const EngineContext&)> make;
};

using EngineSet = std::vector<EngineSpec>;

// The factory of an engine whose constructor takes just the context.
template <typename Kind>
std::unique_ptr<Engine> MakeEngine(const EngineContext& context) {
  return std::make_unique<Kind>(context);
}

// The table.
EngineSet AllEngines();

// The rows that `names` lists, with commas between, or all of them for "auto".
absl::StatusOr<EngineSet> ParseEngines(absl::string_view names);

// "anneal,sat", as ParseEngines() reads it.
std::string NamesOf(const EngineSet& engines);

// "auto, anneal, route, journey, build, search, prove or sat", for help and errors.
std::string EngineChoices();

// Leaves out the engines whose moves need not be the fewest.
EngineSet ForFewestMoves(EngineSet engines);

// The exact engines decide small puzzles that planning is slow on. On a big one they can only hope
// for a local contradiction or an end with few predecessors, and find those early or never. The
// bits of a frame do not count.
inline constexpr int64_t kMostBitsOfASmallPuzzle = 40;
bool IsSmall(const Puzzle& puzzle);

}  // namespace ice
