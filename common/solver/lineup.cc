#include "common/solver/lineup.h"

#include <algorithm>
#include <array>

#include "common/base/random.h"
#include "common/solver/engines.h"

namespace ice {
namespace {

// The exact engines decide small puzzles that annealing is slow on. On a big one they can only
// hope for a local contradiction or an end with few predecessors, and find those early or never.
constexpr int64_t kMostBitsOfASmallPuzzle = 40;

struct Paces {
  Pace search;
  Pace prove;
  Pace sat;
};

constexpr Paces kSmallPuzzlePaces = {
    .search = {.delay = 100, .weight = 0.3, .sprint = 2'000, .late_weight = 1},
    .prove = {.delay = 500, .weight = 0.7, .sprint = 30'000, .late_weight = 0.1},
    .sat = {.delay = 10'000, .weight = 0.3},
};

constexpr Paces kBigPuzzlePaces = {
    .search = {.delay = 5'000, .weight = 0.1, .sprint = 20'000, .late_weight = 0.03},
    .prove = {.delay = 3'000, .weight = 0.2, .sprint = 30'000, .late_weight = 0.05},
    .sat = {.delay = 30'000, .weight = 0.05},
};

// A whole cluster's search waits while its coordinator runs the windows.
constexpr Pace kCoordinatorProvePace = {.sprint = 20'000, .late_weight = 0.005};

// Beside other engines the search leaves room for them to grow.
constexpr double kSearchMemoryShare = 0.75;

class LineupBuilder {
 public:
  LineupBuilder(Blackboard& board, const SolveOptions& options, const Limits& limits)
      : board_(board), options_(options), limits_(limits) {}

  // The solvers that share a puzzle deal out one sequence of annealers, with every style among
  // them. So a further solver speeds up the annealers that fewer would run, or adds new ones.
  void AddAnnealers(int at_least) {
    const auto [index, solvers] = options_.share;
    const int styles = kAnnealStyles.size();
    for (int number = index; number < std::max(at_least * solvers, styles); number += solvers) {
      const AnnealSettings& style = kAnnealStyles[number % styles];
      Add("anneal", {}, [&board = board_, &style, seed = SeedFor(number), &limits = limits_] {
        return MakeAnnealEngine(board, style, seed, limits);
      });
    }
  }

  void AddSat(Pace pace) {
    Add("sat", pace, [&board = board_, seed = SeedFor(options_.share.index), &limits = limits_] {
      return MakeSatEngine(board, seed, limits);
    });
  }

  void AddProver(Pace pace) {
    Add("prove", pace,
        [&board = board_, &limits = limits_] { return MakeProveEngine(board, limits); });
  }

  void AddSearch(Pace pace, double memory_share) {
    Add(kSearchEngine, pace,
        [&board = board_, &options = options_, memory_share, &limits = limits_] {
          return MakeSearchEngine(board, options, memory_share, limits);
        });
  }

  std::vector<Entrant> Finish() { return std::move(lineup_); }

 private:
  void Add(std::string_view name, Pace pace, std::function<std::unique_ptr<Engine>()> make) {
    lineup_.push_back({name, pace, std::move(make)});
  }
  uint64_t SeedFor(int number) const { return Scramble(Scramble(options_.seed) + number); }

  Blackboard& board_;
  const SolveOptions& options_;
  const Limits& limits_;
  std::vector<Entrant> lineup_;
};

}  // namespace

std::vector<Entrant> ChooseLineup(Blackboard& board, const SolveOptions& options,
                                  const Limits& limits) {
  using enum EngineChoice;
  const bool small = board.puzzle().start.CountBits() <= kMostBitsOfASmallPuzzle;
  const Paces& paces = small ? kSmallPuzzlePaces : kBigPuzzlePaces;
  LineupBuilder lineup(board, options, limits);
  if (options.engine == kProve || (options.shortest && options.engine == kAllButSearch)) {
    lineup.AddProver({});
  } else if (options.engine == kPrunedSearch) {
    lineup.AddSearch({}, 1);
    if (small) lineup.AddProver(kCoordinatorProvePace);
  } else if (options.engine == kSearch || options.shortest) {
    lineup.AddSearch({}, 1);
    if (options.engine == kAuto) lineup.AddProver(kSmallPuzzlePaces.prove);
  } else if (options.engine == kAnneal) {
    lineup.AddAnnealers(limits.threads);
  } else if (options.engine == kSat) {
    lineup.AddSat({});
  } else {
    // Threads that no engine takes go to the search.
    const bool searching = options.engine == kAuto;
    lineup.AddAnnealers(small && searching ? (limits.threads + 1) / 2 : limits.threads);
    if (searching) lineup.AddSearch(paces.search, kSearchMemoryShare);
    if (options.share.index == 0) lineup.AddProver(paces.prove);  // It has no seed to vary.
    lineup.AddSat(paces.sat);
  }
  return lineup.Finish();
}

}  // namespace ice
