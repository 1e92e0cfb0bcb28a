#include "common/solver/engine_table.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/plan/frame.h"
#include "common/solver/engines/anneal_engine.h"
#include "common/solver/engines/build_engine.h"
#include "common/solver/engines/prove_engine.h"
#include "common/solver/engines/route_engine.h"
#include "common/solver/engines/sat_engine.h"
#include "common/solver/engines/search_engine.h"

namespace ice {
namespace {

void AppendEngineName(std::string* text, const EngineSpec& engine) {
  absl::StrAppend(text, engine.name);
}

}  // namespace

EngineSet AllEngines() {
  return {
      {.name = "anneal",
       .concludes = Concludes::kSolved,
       .suits = AnnealEngine::Suits,
       .copies = Copies::kOnePerThread,
       .cooperates = AnnealEngine::SharesADraft,
       .styles = kAnnealStyles.size(),
       .small_pace = {.delay = 500, .weight = 0.5},
       .big_pace = {.delay = 2'000, .weight = 0.3, .sprint = 30'000, .late_weight = 0.1},
       .make = MakeEngine<AnnealEngine>},
      {.name = "route",
       .concludes = Concludes::kSolved,
       .copies = Copies::kOnePerThread,
       .cooperates = RouteEngine::SharesADraft,
       .small_pace = {.weight = 2},
       .big_pace = {.weight = 2},
       .make = MakeEngine<RouteEngine>},
      {.name = "journey",
       .concludes = Concludes::kSolved,
       .suits = JourneyEngine::Suits,
       .copies = Copies::kOnePerSolver,
       .small_pace = {.delay = 3'000, .weight = 0.2, .sprint = 5'000, .late_weight = 0.1},
       .big_pace = {.delay = 1'000, .weight = 1, .sprint = 2'000, .late_weight = 2},
       .make = MakeEngine<JourneyEngine>},
      {.name = "build",
       .concludes = Concludes::kSolved,
       .suits = BuildEngine::Suits,
       .copies = Copies::kOnePerSolver,
       .pace_for = BuildEngine::PaceFor,
       .make = MakeEngine<BuildEngine>},
      {.name = "search",
       .concludes = Concludes::kEither,
       .exhaustive = true,
       .copies = Copies::kOne,
       .small_pace = {.delay = 800, .weight = 0.5, .sprint = 2'000, .late_weight = 1},
       .big_pace = {.delay = 5'000, .weight = 0.1, .sprint = 20'000, .late_weight = 0.03},
       .make = MakeEngine<SearchEngine>},
      {.name = "prove",
       .concludes = Concludes::kImpossible,
       .copies = Copies::kOne,
       .small_pace = {.delay = 100, .weight = 0.7, .sprint = 30'000, .late_weight = 0.1},
       .big_pace = {.delay = 2'000, .weight = 0.3, .sprint = 30'000, .late_weight = 0.05},
       .make = MakeEngine<ProveEngine>},
      {.name = "sat",
       .concludes = Concludes::kSolved,
       .copies = Copies::kOnePerSolver,
       .small_pace = {.delay = 10'000, .weight = 0.3},
       .big_pace = {.delay = 30'000, .weight = 0.05},
       .make = MakeEngine<SatEngine>},
  };
}

absl::StatusOr<EngineSet> ParseEngines(absl::string_view names) {
  EngineSet engines = AllEngines();
  const std::set<std::string> wanted = absl::StrSplit(absl::AsciiStrToLower(names), ',');
  if (wanted == std::set<std::string>{"auto"}) return engines;
  std::erase_if(engines, [&](const EngineSpec& engine) {
    return !wanted.contains(std::string(engine.name));
  });
  if (!engines.empty() && engines.size() == wanted.size()) return engines;
  return absl::InvalidArgumentError(absl::StrCat("'", names, "' is not ", EngineChoices()));
}

std::string NamesOf(const EngineSet& engines) {
  return absl::StrJoin(engines, ",", AppendEngineName);
}

std::string EngineChoices() {
  const EngineSet engines = AllEngines();
  return absl::StrCat("auto, ",
                      absl::StrJoin(engines.begin(), engines.end() - 1, ", ", AppendEngineName),
                      " or ", engines.back().name);
}

EngineSet ForFewestMoves(EngineSet engines) {
  std::erase_if(engines, [](const EngineSpec& engine) {
    return !engine.exhaustive && engine.concludes != Concludes::kImpossible;
  });
  return engines;
}

bool IsSmall(const Puzzle& puzzle) { return CountFreeBits(puzzle) <= kMostBitsOfASmallPuzzle; }

}  // namespace ice
