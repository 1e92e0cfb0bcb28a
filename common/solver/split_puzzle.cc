#include "common/solver/split_puzzle.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/proof/find/invariants.h"
#include "common/proof/find/line.h"
#include "common/solver/finished_work.h"

namespace ice {
namespace {

constexpr absl::string_view kFactsEngine = "facts";

// The parts, and the boards made while finding them, replaying and shortening.
constexpr size_t kWorkingCopiesOfABoard = 6;

// A move is listed for its part, copied into the whole answer, and turned into text.
constexpr size_t kBytesPerMove = 3 * sizeof(Move);

Verdict DecideLine(const Part& line, MemoryClaim& answer) {
  auto result = SolveLine(line.puzzle, line.origins.size(), answer);
  if (!result.ok()) return GaveUp{result.status()};
  if (auto* moves = std::get_if<Moves>(&*result)) return Solved{std::move(*moves)};
  return Impossible{std::get<Refutation>(*std::move(result))};
}

}  // namespace

SplitPuzzle::SplitPuzzle(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits,
                         StatsRecorder& recorder)
    : options_(options), limits_(limits), boards_(*limits.memory), answer_(*limits.memory) {
  if (puzzle.start == puzzle.end) {
    Decide(Solved{});
  } else if (!boards_.Grow(kWorkingCopiesOfABoard * puzzle.start.bytes())) {
    Decide(absl::ResourceExhaustedError("the boards do not fit within the memory limit"));
  } else if (std::optional<Refutation> refutation = RefuteCheaply(puzzle)) {
    const Verdict verdict = Impossible{*std::move(refutation)};
    recorder.Record(kFactsEngine, {.verdict = verdict}, "an invariant");
    Decide(verdict);
  } else {
    parts_ = SplitIntoParts(puzzle);
    unsolved_ = parts_.size();
    while (states_.size() < parts_.size()) states_.emplace_back(decided());
    for (size_t i = 0; i < parts_.size() && !decided_.raised(); ++i) TakeCheapSteps(i, recorder);
  }
}

void SplitPuzzle::TakeCheapSteps(size_t index, StatsRecorder& recorder) {
  // With a single engine, the caller wants to see that one at work.
  if (options_.engines.size() > 1 && IsLine(part(index))) {
    Engine::Turn turn = {.verdict = DecideLine(parts_[index], answer_)};
    recorder.Record(kFactsEngine, turn, "a single line");
    if (auto* solved = std::get_if<Solved>(&*turn.verdict)) {
      Keep(index, std::move(solved->moves));
    } else {
      Settle(index, *std::move(turn.verdict));
      states_[index].closed.Request();  // No engine does better.
    }
  } else if (parts_.size() > 1) {
    if (std::optional<Moves> moves = RecallMoves(options_, part(index))) {
      Keep(index, *std::move(moves));
    }
  }
}

std::vector<size_t> SplitPuzzle::OpenParts() const {
  std::vector<size_t> open;
  for (size_t i = 0; i < parts_.size(); ++i) {
    if (!closed(i).stop_requested()) open.push_back(i);
  }
  return open;
}

void SplitPuzzle::Settle(size_t index, Verdict verdict) {
  if (closed(index).stop_requested()) return;
  if (auto* solved = std::get_if<Solved>(&verdict)) {
    // The only part's moves are the answer, which ends the job.
    if (parts_.size() > 1) RememberMoves(options_, part(index), solved->moves);
    Keep(index, std::move(solved->moves));
  } else if (auto* impossible = std::get_if<Impossible>(&verdict)) {
    Decide(Impossible{parts_[index].OnWholeBoard(std::move(impossible->why))});
  } else {
    const std::scoped_lock lock(mutex_);
    std::optional<GaveUp>& failure = states_[index].failure;
    const GaveUp& gave_up = std::get<GaveUp>(verdict);
    if (!failure || gave_up.reason >= failure->reason) failure = gave_up;
  }
}

void SplitPuzzle::Keep(size_t index, Moves moves) {
  const std::scoped_lock lock(mutex_);
  if (states_[index].moves) return;
  states_[index].moves = std::move(moves);
  states_[index].closed.Request();
  if (--unsolved_ == 0) decided_.Raise();
}

void SplitPuzzle::Decide(Verdict verdict) {
  const std::scoped_lock lock(mutex_);
  if (!verdict_) verdict_ = std::move(verdict);
  decided_.Raise();
}

bool SplitPuzzle::ForgiveFullMemory() {
  const std::scoped_lock lock(mutex_);
  bool any = false;
  for (const size_t index : OpenParts()) {
    std::optional<GaveUp>& failure = states_[index].failure;
    if (!failure || failure->reason != GaveUp::Reason::kOutOfMemory) continue;
    failure.reset();
    any = true;
  }
  return any;
}

Verdict SplitPuzzle::Join() {
  if (verdict_) return *std::move(verdict_);
  std::optional<GaveUp> failure;
  size_t count = 0;
  for (size_t i = 0; i < parts_.size(); ++i) {
    const PartState& state = states_[i];
    if (state.moves) {
      count += state.moves->size() * parts_[i].origins.size();
    } else if (state.failure && (!failure || state.failure->reason > failure->reason)) {
      failure = state.failure;
    }
  }
  if (unsolved_ > 0) return failure.value_or(limits_.WhyStopped());
  if (!answer_.Resize(count * kBytesPerMove)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the solution has ", count, " moves, too many for the memory"));
  }
  Moves moves;
  moves.reserve(count);
  for (size_t i = 0; i < parts_.size(); ++i) {
    const Moves own = parts_[i].OnWholeBoard(*std::exchange(states_[i].moves, std::nullopt));
    moves.insert(moves.end(), own.begin(), own.end());
  }
  return Solved{std::move(moves)};
}

}  // namespace ice
