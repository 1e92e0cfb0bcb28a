#include "common/solver/shorten/part_shortener.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "common/base/waiting.h"
#include "common/plan/shorten/exchange.h"
#include "common/plan/shorten/move_bound.h"
#include "common/proof/find/invariants.h"
#include "common/proof/find/line.h"

namespace ice {
namespace {

constexpr Effort kEffortPerShortenerTurn = 1000;

// A patch's effort for each slide. Less spends more of the time on cutting and joining; more leaves
// the slides at the same ticks for longer. The first lap is quick, as a solution of millions of
// moves may get no other.
constexpr Effort kEffortPerSlide = 20;
constexpr Effort kEffortPerSlideAtFirst = 4;
constexpr Effort kLeastPatchEffort = 300;

// The chance that an exchange may lose a slide, at full warmth. A short solution can afford more,
// since it has time to recover, and needs more, since it is soon stuck.
constexpr float kLeastHeat = 0.05F;
constexpr float kMostHeat = 0.5F;
constexpr float kHeatTimesSlides = 10;

// The search gets as much effort as the exchanges once it is this few levels from proving their
// result, and otherwise a sliver. It is not even begun for a very long solution.
constexpr int64_t kLevelsWithinReach = 10;
constexpr Effort kSliverOfEffort = 40;
constexpr int64_t kMostMovesToSearch = 1000;

// Strands do not add up their gains, so they pay only for a solution that is soon stuck. A part has
// as many as hold this many slides together.
constexpr int64_t kSlidesOfAllStrands = 4000;

constexpr size_t kBytesPerDifference = 24;  // See MatchingBound().

// For a PatchCutter, its replacements, the next lap and the best solution.
size_t BytesOfAStrand(const Board& board, size_t slides) {
  return 5 * board.area() + 5 * slides * sizeof(Slide);
}

void RunTurn(const PartShortener::Turns& turns, absl::FunctionRef<void()> turn) {
  turns.run_turn ? turns.run_turn(turn) : turn();
}

}  // namespace

PartShortener::PartShortener(const Puzzle& puzzle, uint64_t seed, MemoryBudget& memory,
                             MemoryBudget* search_memory)
    : puzzle_(puzzle),
      memory_(memory),
      search_memory_(search_memory),
      random_(seed),
      search_state_(search_memory == nullptr ? SearchState::kOver : SearchState::kWaiting) {
  MemoryClaim claim(memory);
  const int64_t differences = (puzzle.start ^ puzzle.end).CountBits();
  least_ = claim.Grow(kBytesPerDifference * differences) ? MatchingBound(puzzle) : differences / 2;
  if (!IsLine(puzzle)) return;
  const absl::StatusOr<std::variant<Moves, Refutation>> exact = SolveLine(puzzle, 1, claim);
  if (const Moves* moves = exact.ok() ? std::get_if<Moves>(&*exact) : nullptr) {
    Offer(*moves);
    least_ = std::ssize(*moves);
  }
}

void PartShortener::Offer(const Moves& moves) {
  if (std::ssize(moves) >= best_count_) return;
  const Slides slides = SlidesOf(puzzle_.start, moves).value();
  const std::scoped_lock lock(mutex_);
  Keep(slides);
}

int64_t PartShortener::UsefulThreads() const {
  if (done()) return 0;
  return std::max(best_count_ / PatchCutter::kFewestPatchSlides, kSlidesOfAllStrands / best_count_);
}

Effort PartShortener::effort() const {
  const std::scoped_lock lock(mutex_);
  return exchange_effort_ + search_effort_;
}

Moves PartShortener::Best() const {
  const std::scoped_lock lock(mutex_);
  return MovesOf(best_);
}

// One of the same length is kept too: it is the newer, and has not been stuck for as long.
void PartShortener::Keep(const Slides& slides) {
  if (std::ssize(slides) > best_count_) return;
  best_ = slides;
  best_count_ = std::ssize(slides);
}

void PartShortener::Step(const Turns& turns, float warmth) {
  std::unique_lock lock(mutex_);
  if (done()) return;
  SearchIsDue() ? AdvanceSearch(turns, lock) : ShortenAPatch(turns, warmth, lock);
}

absl::Status PartShortener::Finish() {
  const std::scoped_lock lock(mutex_);
  for (const Strand& strand : strands_) {
    if (strand.cutter) Keep(strand.cutter->Whole());
  }
  strands_.clear();
  search_.reset();
  if (!out_of_memory_) return absl::OkStatus();
  return absl::ResourceExhaustedError("there is too little memory to shorten the answer");
}

// Null if another strand does not fit.
PartShortener::Strand* PartShortener::StrandWithAPatch(int threads, float warmth) {
  const auto is_free = [](const Strand& strand) {
    return strand.cutter->has_next() || strand.cutter->finished();
  };
  auto strand = std::ranges::find_if(strands_, is_free);
  if (strand == strands_.end()) {
    strands_.emplace_back(memory_);
    strand = strands_.end() - 1;
    if (!strand->memory.Grow(BytesOfAStrand(puzzle_.start, best_.size()))) {
      strands_.pop_back();
      return nullptr;
    }
  }
  if (strand->cutter && strand->cutter->has_next()) return &*strand;

  // A strand goes its own way for a spell of cooling. The first is the one that threads share, so
  // on a long solution the others are soon behind.
  Slides slides = strand->cutter ? strand->cutter->Whole() : best_;
  const bool new_spell = warmth > std::exchange(strand->warmth, warmth);
  const bool far_behind = slides.size() > best_.size() + 4 + best_.size() / 50;
  if (far_behind || (new_spell && slides.size() > best_.size())) slides = best_;
  strand->cutter.emplace(puzzle_.start, std::move(slides), threads, random_.Next());
  ++strand->laps;
  return &*strand;
}

void PartShortener::ShortenAPatch(const Turns& turns, float warmth,
                                  std::unique_lock<std::mutex>& lock) {
  Strand* const strand = StrandWithAPatch(turns.limits.threads, warmth);
  if (strand == nullptr) {
    out_of_memory_ = strands_.empty();
    lock.unlock();
    SleepFor(absl::Milliseconds(1), turns.limits.stop);  // Until the other threads end their lap.
    return;
  }
  const auto [number, patch] = strand->cutter->Next();
  const Effort effort = std::max(
      kLeastPatchEffort,
      std::ssize(patch.slides) * (strand->laps == 1 ? kEffortPerSlideAtFirst : kEffortPerSlide));
  const float heat = warmth * std::clamp(kHeatTimesSlides / best_count_, kLeastHeat, kMostHeat);
  const uint64_t seed = random_.Next();
  exchange_effort_ += effort;
  lock.unlock();

  Exchanger exchanger(patch, seed);
  MemoryClaim claim(memory_);
  while (exchanger.effort() < effort && claim.Resize(2 * exchanger.bytes()) &&
         turns.limits.Check().ok()) {
    RunTurn(turns, [&] {
      exchanger.Advance(std::min(kEffortPerShortenerTurn, effort - exchanger.effort()), heat);
    });
  }
  Slides slides = exchanger.slides();

  lock.lock();
  starved_patches_ = claim.bytes() == 0 ? starved_patches_ + 1 : 0;
  if (starved_patches_ > turns.limits.threads) out_of_memory_ = true;
  strand->cutter->Replace(number, std::move(slides));
  if (strand->cutter->finished()) Keep(strand->cutter->Whole());
}

bool PartShortener::SearchIsDue() const {
  if (search_state_ != SearchState::kWaiting || best_count_ > kMostMovesToSearch) return false;
  const bool within_reach = best_count_ - search_bound_ <= kLevelsWithinReach;
  return search_effort_ < (within_reach ? exchange_effort_ : exchange_effort_ / kSliverOfEffort);
}

void PartShortener::AdvanceSearch(const Turns& turns, std::unique_lock<std::mutex>& lock) {
  search_state_ = SearchState::kRunning;
  lock.unlock();
  absl::StatusOr<SearchResult> result = StillSearching{};
  RunTurn(turns, [&] {
    if (search_ == nullptr) {
      Limits limits = turns.limits;
      limits.threads = 1;
      limits.memory = search_memory_;
      const auto pruning = std::make_shared<Pruning>(CheapPruning(puzzle_));
      search_ =
          Search::Create({SearchGoal::kFewestMoves, puzzle_, pruning}, limits).value_or(nullptr);
    }
    result = search_ ? search_->Advance(kEffortPerShortenerTurn) : absl::CancelledError("declined");
  });
  const auto* found = result.ok() ? std::get_if<FoundMoves>(&*result) : nullptr;
  if (found != nullptr) Offer(found->moves);

  lock.lock();
  if (search_ != nullptr) {
    search_effort_ = search_->stats().effort;
    search_bound_ = found != nullptr ? std::ssize(found->moves) : search_->stats().least_moves;
    least_ = std::max<int64_t>(least_, search_bound_);
  }
  const bool goes_on = result.ok() && std::holds_alternative<StillSearching>(*result);
  search_state_ = goes_on ? SearchState::kWaiting : SearchState::kOver;
  if (!goes_on) search_.reset();
}

}  // namespace ice
