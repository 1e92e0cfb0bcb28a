#include "tests/unit/proof/certificate/helpers.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/proof/certificate/certificate.h"
#include "common/proof/check/check.h"
#include "common/proof/find/invariants.h"
#include "common/proof/find/trim.h"
#include "common/proof/find/window_prover.h"
#include "common/solver/engines/search_witness.h"
#include "common/solver/solver.h"
#include "tests/support/boards.h"

namespace ice {

std::string Judge(const Puzzle& puzzle, std::string_view certificate, MemoryBudget& memory) {
  const absl::StatusOr<Judgement> judgement = CheckCertificate(puzzle, certificate, memory);
  if (!judgement.ok()) return judgement.status().ToString();
  const auto* rejected = std::get_if<Rejected>(&*judgement);
  return rejected ? absl::StrCat(rejected->line, ": ", rejected->why) : std::string(kAccepted);
}

std::string CertificateOf(const Puzzle& puzzle, const Refutation& why) {
  return FormatCertificate(Trim(puzzle, why)).value();
}

std::optional<Refutation> RefuteWith(const std::string& engines, const Puzzle& puzzle) {
  SolveOptions options;
  options.engines = ParseEngines(engines).value();
  options.list_positions = true;
  const Verdict verdict = Solve(puzzle, options, {}).verdict;
  if (const auto* impossible = std::get_if<Impossible>(&verdict)) return impossible->why;
  return std::nullopt;
}

std::optional<Refutation> RefuteByWindows(const Puzzle& puzzle, int region_side, int max_cells) {
  WindowProver prover(puzzle, MemoryBudget::Unlimited(),
                      {.max_cells = max_cells, .region_side = region_side});
  if (prover.Advance(Effort{1} << 40) != ProofState::kRefuted) return std::nullopt;
  return prover.refutation();
}

std::optional<Refutation> RefuteByPrunedSearch(const Puzzle& puzzle) {
  if (puzzle.start == puzzle.end || RefuteCheaply(puzzle)) return std::nullopt;
  WindowProver prover(puzzle, MemoryBudget::Unlimited(), {.max_cells = 12});
  SearchSpec spec = {SearchGoal::kAnyMoves, puzzle};
  for (int version = 0; prover.Advance(1) != ProofState::kRefuted;) {
    if (std::exchange(version, prover.pruning_version()) != prover.pruning_version()) {
      spec.pruning = prover.pruning();
    }
    if (prover.Advance(0) == ProofState::kExhausted) break;
  }
  const auto search = Search::Create(spec, Limits{}).value();
  SearchResult result;
  while (std::holds_alternative<StillSearching>(result) && search->stats().effort < 5000) {
    result = search->Advance(1000).value();
  }
  const auto* dry = std::get_if<RanDry>(&result);
  if (dry == nullptr) return std::nullopt;
  SearchRanDry witness = WitnessOf(*search, *dry);
  witness.positions = ListPositions(*search, dry->side, puzzle, {});
  return Refutation{std::move(witness)};
}

Board SmallStart(Random& random) {
  const int width = random.Between(1, 7);
  const int height = random.Between(width < 3 ? 3 : 2, std::min(9, 25 / width));
  return RandomBoard(width, height, random.Between(2, std::min(8, width * height - 1)), random);
}

Board Nudge(Board board, Random& random) {
  const auto pick = [&](bool full) {
    Cell cell;
    for (int tries = 0; tries < 100; ++tries) {
      cell = {random.Below(board.width()), random.Below(board.height())};
      if (board.Has(cell) == full) break;
    }
    return cell;
  };
  const Cell bit = pick(true);
  const Cell place = pick(false);
  if (random.Chance(0.99F)) board.Flip(bit);
  if (random.Chance(0.99F)) board.Flip(place);
  return board;
}

}  // namespace ice
