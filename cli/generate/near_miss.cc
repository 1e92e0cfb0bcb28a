#include "cli/generate/near_miss.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <stop_token>
#include <utility>
#include <variant>

#include "cli/generate/line_trap.h"
#include "common/base/status_macros.h"
#include "common/proof/find/invariants.h"
#include "common/solver/solver.h"

namespace ice {
namespace {

// After the first of these, a puzzle that a cheap fact refutes is good enough.
constexpr Effort kEffortBeforeSettling = 2'000'000;
constexpr Effort kEffortBeforeGivingUp = 20'000'000;

// A picture has LineTrap() to fall back on, and its backward walks cost more than they are charged.
constexpr Effort kEffortOnAPicture = 1'000'000;

// One walk of more moves than this uses so much of that effort that LineTrap() goes first.
constexpr int64_t kLongWalk = 100'000;

// A few seconds, on a picture of 1024x1024.
constexpr int64_t kLongestDefaultWalk = 400'000;

// Most proofs are quick or out of reach, so most tries get this many turns of an engine, some ten
// milliseconds. One in 2^k gets k + 1 times as many.
constexpr int64_t kTurnsPerTry = 40;

// Until a cheap fact has refuted some near miss, the solver sees only one in this many. The cheap
// facts so get many tries at finding a puzzle to fall back on.
constexpr int64_t kCheapTriesPerSolve = 64;

// Charges for the work that the engines do not count.
constexpr Effort kEffortPerNudge = 200;
constexpr int64_t kCellsCheckedPerEffort = 64;
constexpr Effort kSetUpEffortPerCell = 2;

constexpr int64_t kNudgesPerWalk = 64;

// Walks are short, since most proofs lie on the rim, and a long walk takes all the bits off it.
constexpr int64_t kMovesPerBit = 1;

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
  return from ? NudgeAtRandom(board, *from, random) : std::nullopt;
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
    nudge->ApplyTo(puzzle.*nudged_);
    if (IsSeenAtAGlance(puzzle)) return std::nullopt;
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

std::optional<NearMiss> TryNearMisses(const Material& material, int64_t moves, Effort allowance,
                                      Random& random, const Limits& limits) {
  std::optional<NearMiss> second_best;
  Effort spent = 0;
  Candidates candidates(material, moves, random, spent);
  int64_t tries = 0;
  uint64_t solves = 0;
  while (spent < (second_best ? kEffortBeforeSettling : allowance) && limits.Check().ok()) {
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
  return second_best;
}

absl::StatusOr<NearMiss> MakeNearMissOf(const GivenEnd& picture, int64_t moves, Random& random,
                                        const Limits& limits) {
  const bool trap_first = moves > kLongWalk;
  std::optional<NearMiss> miss;
  if (trap_first) miss = LineTrap(picture.board, moves, random);
  const Effort allowance = trap_first ? moves + kLongWalk : kEffortOnAPicture;
  if (!miss) miss = TryNearMisses(picture, moves, allowance, random, limits);
  if (!miss && !trap_first) miss = LineTrap(picture.board, moves, random);
  if (miss) return *std::move(miss);
  ICE_RETURN_IF_ERROR(limits.Check());
  return absl::ResourceExhaustedError(
      "found no impossible start for this picture: scattered bits can build nearly anything; add "
      "a --margin of 2 or more, or try fewer --moves");
}

}  // namespace

int64_t MovesForNearMiss(const Material& material) {
  return std::holds_alternative<GivenEnd>(material)
             ? std::min(MovesToScatter(material), kLongestDefaultWalk)
             : kMovesPerBit * CountBits(material);
}

absl::StatusOr<NearMiss> MakeNearMiss(const Material& material, int64_t moves, Random& random,
                                      const Limits& limits) {
  if (const auto* picture = std::get_if<GivenEnd>(&material)) {
    return MakeNearMissOf(*picture, moves, random, limits);
  }
  std::optional<NearMiss> miss =
      TryNearMisses(material, moves, kEffortBeforeGivingUp, random, limits);
  if (miss) return *std::move(miss);
  ICE_RETURN_IF_ERROR(limits.Check());
  return absl::ResourceExhaustedError(
      "found no near miss that is both hard to see and proved impossible; try fewer --moves, "
      "another seed, or a board with more room and more bits");
}

}  // namespace ice
