#include "cli/generate/near_miss.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <stop_token>
#include <utility>
#include <variant>

#include "common/base/status_macros.h"
#include "common/proof/find/invariants.h"
#include "common/solver/solver.h"

namespace ice {
namespace {

constexpr Effort kEffortBeforeSettling = 2'000'000;
constexpr Effort kEffortBeforeGivingUp = 20'000'000;

// Most proofs are quick or out of reach, so most tries get this many turns of an engine, some ten
// milliseconds. One in 2^k gets k + 1 times as many.
constexpr int64_t kTurnsPerTry = 40;

// Until a cheap fact has settled some near miss, the solver sees only one in this many.
constexpr int64_t kCheapTriesPerSolve = 64;

// Charges for the work that the engines do not count.
constexpr Effort kEffortPerNudge = 200;
constexpr int64_t kCellsCheckedPerEffort = 64;
constexpr Effort kSetUpEffortPerCell = 2;

constexpr int64_t kNudgesPerWalk = 64;
constexpr int kFarthestNudge = 2;

// A walk drains the rim, which no bit can enter, and most proofs lie there.
constexpr int64_t kMovesPerBit = 1;

constexpr std::array kGlances = {Invariant::kBitCount, Invariant::kHull, Invariant::kPartBitCount};

struct Nudge {
  Cell from;
  Cell to;
};

int NearAnEnd(int length, Random& random) {
  const int reach =
      std::max(1, length >> random.Below(std::bit_width(static_cast<unsigned>(length))));
  const int offset = random.Below(reach);
  return random.Coin() ? offset : length - 1 - offset;
}

// Looks in from an edge and takes one of the first bits that it meets. Out there, and most of all
// in the corners, bits have few ways to go and proofs are small.
std::optional<Cell> OuterBit(const Board& board, Random& random) {
  const Direction inward = kDirections[random.Below(kDirections.size())];
  const int x = NearAnEnd(board.width(), random);
  const int y = NearAnEnd(board.height(), random);
  const std::array entrances = {Cell{x, board.height() - 1}, Cell{0, y}, Cell{x, 0},
                                Cell{board.width() - 1, y}};
  for (Cell cell = entrances[static_cast<int>(inward)]; board.Contains(cell);
       cell = Step(cell, inward)) {
    if (board.Has(cell) && random.Coin()) return cell;
  }
  return std::nullopt;
}

std::optional<Nudge> GuessNudge(const Board& board, Random& random) {
  const std::optional<Cell> from = OuterBit(board, random);
  if (!from) return std::nullopt;
  const Cell to = *from + Cell{random.Between(-kFarthestNudge, kFarthestNudge),
                               random.Between(-kFarthestNudge, kFarthestNudge)};
  if (!board.Contains(to) || board.Has(to)) return std::nullopt;
  return Nudge{*from, to};
}

// Walks, each nudged in many ways. Adds its effort to `spent`.
class Candidates {
 public:
  Candidates(const Material& material, int64_t moves, Random& random, Effort& spent)
      : material_(material),
        nudged_(std::holds_alternative<GivenEnd>(material) ? &Puzzle::start : &Puzzle::end),
        moves_(moves),
        random_(random),
        spent_(spent) {}

  // Nothing for a guess that failed, or that a glance would see through.
  std::optional<Puzzle> Next() {
    if (guesses_++ % kNudgesPerWalk == 0) {
      walk_ = MakeWalk(material_, moves_, random_);
      spent_ += walk_.moves + walk_.puzzle.start.area() / kCellsCheckedPerEffort;
    }
    const Board& board = walk_.puzzle.*nudged_;
    spent_ += kEffortPerNudge + (board.width() + board.height()) / kCellsCheckedPerEffort;
    const std::optional<Nudge> nudge = GuessNudge(board, random_);
    if (!nudge) return std::nullopt;
    spent_ += board.area() / kCellsCheckedPerEffort;
    Puzzle puzzle = walk_.puzzle;
    (puzzle.*nudged_).Clear(nudge->from);
    (puzzle.*nudged_).Set(nudge->to);
    if (RefuteCheaply(puzzle, kGlances)) return std::nullopt;
    return puzzle;
  }

 private:
  const Material& material_;
  Board Puzzle::* const nudged_;
  const int64_t moves_;
  Random& random_;
  Effort& spent_;
  Walk walk_;
  int64_t guesses_ = 0;
};

// The plainest of the cheap facts that remain.
bool CountsALine(const Refutation& why) {
  return std::holds_alternative<SideGainsBits>(why.witness);
}

// Adds its effort to `spent`.
std::optional<Refutation> TryToRefute(const Puzzle& puzzle, int64_t turns, Limits limits,
                                      Effort& spent) {
  std::stop_source enough;
  limits.threads = 1;
  limits.stop = enough.get_token();
  SolveOptions options;
  std::erase_if(options.engines,
                [](const EngineSpec& engine) { return engine.concludes == Concludes::kSolved; });
  options.run_turn = [&](absl::FunctionRef<void()> turn) {
    turn();
    if (--turns == 0) enough.request_stop();
  };
  auto [verdict, stats] = Solve(puzzle, options, limits);
  spent += kSetUpEffortPerCell * puzzle.start.area();
  for (const EngineStats& engine : stats) spent += engine.effort;
  auto* const impossible = std::get_if<Impossible>(&verdict);
  if (impossible == nullptr) return std::nullopt;
  return std::move(impossible->why);
}

}  // namespace

int64_t MovesForNearMiss(const Material& material) {
  return std::holds_alternative<GivenEnd>(material) ? MovesToScatter(material)
                                                    : kMovesPerBit * CountBits(material);
}

absl::StatusOr<NearMiss> MakeNearMiss(const Material& material, int64_t moves, Random& random,
                                      const Limits& limits) {
  std::optional<NearMiss> second_best;
  Effort spent = 0;
  Candidates candidates(material, moves, random, spent);
  int64_t tries = 0;
  uint64_t solves = 0;
  while (spent < (second_best ? kEffortBeforeSettling : kEffortBeforeGivingUp) &&
         limits.Check().ok()) {
    std::optional<Puzzle> puzzle = candidates.Next();
    if (!puzzle) continue;
    ++tries;
    if (std::optional<Refutation> why = RefuteCheaply(*puzzle)) {
      if (!second_best || CountsALine(second_best->why)) {
        second_best = NearMiss{*std::move(puzzle), *std::move(why), tries};
      }
    } else if (second_best || tries % kCheapTriesPerSolve == 0) {
      const int64_t turns = kTurnsPerTry * (1 + std::countr_zero(++solves));
      why = TryToRefute(*puzzle, turns, limits, spent);
      if (why) return NearMiss{*std::move(puzzle), *std::move(why), tries};
    }
  }
  if (second_best) return *std::move(second_best);
  ICE_RETURN_IF_ERROR(limits.Check());
  return absl::ResourceExhaustedError(
      "found no near miss that is both hard to see and proved impossible; try fewer --moves, "
      "another seed, or a board with more room and more bits");
}

}  // namespace ice
