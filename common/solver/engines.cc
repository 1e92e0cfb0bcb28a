#include "common/solver/engines.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/base/status_macros.h"
#include "common/plan/anneal/annealer.h"
#include "common/plan/sat/sat_planner.h"
#include "common/prove/invariants.h"
#include "common/prove/window_prover.h"
#include "common/search/driver/search.h"

namespace ice {
namespace {

// For the methods that can find moves, but prove nothing.
template <typename Planner>
Engine::Turn AdvancePlanner(Planner& planner, Effort effort) {
  const Effort before = planner.effort();
  absl::StatusOr<std::optional<Moves>> result = planner.Advance(effort);
  const Effort spent = planner.effort() - before;
  if (!result.ok()) return {spent, GaveUp{result.status()}};
  if (std::optional<Moves>& moves = *result) return {spent, Solved{*std::move(moves)}};
  return {spent};
}

class AnnealEngine : public Engine {
 public:
  AnnealEngine(const Blackboard& board, const AnnealSettings& settings, uint64_t seed,
               MemoryBudget& memory)
      : board_(board),
        settings_(settings),
        seeds_(seed),
        memory_(memory),
        patience_(settings.patience * (board.puzzle().start ^ board.puzzle().end).CountBits()) {}

  Turn Advance(Effort effort, int /*threads*/) override {
    if (annealer_ && annealer_->proposals() >= patience_) {
      earlier_proposals_ += annealer_->proposals();
      annealer_.reset();
      patience_ += patience_ / 4;
    }
    if (!annealer_) {
      auto created =
          Annealer::Create(board_.puzzle(), board_.hull(), settings_, seeds_.Next(), memory_);
      if (!created.ok()) return {0, GaveUp{created.status()}};
      annealer_ = *std::move(created);
    }
    return AdvancePlanner(*annealer_, effort);
  }

  std::string Describe() const override {
    if (!annealer_) return "out of memory";
    return absl::StrCat(earlier_proposals_ + annealer_->proposals(), " proposals, ",
                        annealer_->flawed_cells(), " flawed cells");
  }

 private:
  const Blackboard& board_;
  const AnnealSettings settings_;
  Random seeds_;
  MemoryBudget& memory_;
  int64_t patience_;
  int64_t earlier_proposals_ = 0;
  std::unique_ptr<Annealer> annealer_;
};

class SatEngine : public Engine {
 public:
  SatEngine(const Blackboard& board, uint64_t seed, const Limits& limits)
      : planner_(board.puzzle(), CheapPruning(board.puzzle()).changeable, seed, limits) {}

  Turn Advance(Effort effort, int /*threads*/) override { return AdvancePlanner(planner_, effort); }
  std::string Describe() const override { return absl::StrCat(planner_.layers(), " layers"); }

 private:
  SatPlanner planner_;
};

class ProveEngine : public Engine {
 public:
  ProveEngine(Blackboard& board, MemoryBudget& memory)
      : board_(board), prover_(board.puzzle(), memory) {}

  Turn Advance(Effort effort, int /*threads*/) override {
    const Effort before = prover_.effort();
    const int version = prover_.pruning_version();
    const ProofState state = prover_.Advance(effort);
    const Effort spent = prover_.effort() - before;
    if (state == ProofState::kRefuted) return {spent, Impossible{prover_.refutation()}};
    if (prover_.pruning_version() != version) board_.Publish(prover_.pruning());
    if (state == ProofState::kWorking) return {spent};
    return {spent, GaveUp{absl::ResourceExhaustedError("no window proves the puzzle impossible")}};
  }

  std::string Describe() const override { return prover_.Describe(); }

 private:
  Blackboard& board_;
  WindowProver prover_;
};

class SearchEngine : public Engine {
 public:
  SearchEngine(const Blackboard& board, const SolveOptions& options, double memory_share,
               const Limits& limits)
      : board_(board),
        options_(options),
        memory_(ShareOf(limits.memory->Available(), memory_share), limits.memory),
        limits_(limits) {
    limits_.memory = &memory_;
  }

  Turn Advance(Effort effort, int threads) override {
    if (auto pruning = board_.pruning(); !search_ || pruning != pruning_) {
      if (absl::Status status = Restart(std::move(pruning)); !status.ok()) {
        return {0, GaveUp{std::move(status)}};
      }
    }
    search_->SetThreads(threads);
    const Effort before = search_->stats().effort;
    absl::StatusOr<SearchResult> result = search_->Advance(effort);
    const Effort spent = search_->stats().effort - before;
    if (!result.ok()) return {spent, GaveUp{result.status()}};
    if (auto* found = std::get_if<FoundMoves>(&*result))
      return {spent, Solved{std::move(found->moves)}};
    if (const auto* dry = std::get_if<RanDry>(&*result)) return {spent, Impossible{Explain(*dry)}};
    return {spent};
  }

  std::string Describe() const override {
    return search_ ? absl::StrCat(search_->stats().positions(), " positions") : "declined";
  }

 private:
  static size_t ShareOf(size_t bytes, double share) {
    return share < 1 ? static_cast<size_t>(static_cast<double>(bytes) * share) : bytes;
  }

  absl::Status Restart(std::shared_ptr<const Pruning> pruning) {
    search_.reset();
    pruning_ = std::move(pruning);
    const SearchSpec spec = {options_.shortest ? SearchGoal::kFewestMoves : SearchGoal::kAnyMoves,
                             board_.puzzle(), pruning_};
    ICE_ASSIGN_OR_RETURN(search_, options_.create_search ? options_.create_search(spec, limits_)
                                                         : Search::Create(spec, limits_));
    return absl::OkStatus();
  }

  Refutation Explain(RanDry dry) const {
    const bool forward = dry.side == Side::kForward;
    return {absl::StrCat("The search visited every position that ",
                         forward ? "can be reached from the start" : "can lead to the end",
                         pruning_ ? " and that no window rules out" : "", ", ", dry.positions,
                         " in all, and the ", forward ? "end" : "start", " is not among them.")};
  }

  const Blackboard& board_;
  const SolveOptions& options_;
  MemoryBudget memory_;
  Limits limits_;
  std::shared_ptr<const Pruning> pruning_;
  std::unique_ptr<Search> search_;
};

}  // namespace

std::unique_ptr<Engine> MakeAnnealEngine(const Blackboard& board, const AnnealSettings& settings,
                                         uint64_t seed, const Limits& limits) {
  return std::make_unique<AnnealEngine>(board, settings, seed, *limits.memory);
}

std::unique_ptr<Engine> MakeSatEngine(const Blackboard& board, uint64_t seed,
                                      const Limits& limits) {
  return std::make_unique<SatEngine>(board, seed, limits);
}

std::unique_ptr<Engine> MakeProveEngine(Blackboard& board, const Limits& limits) {
  return std::make_unique<ProveEngine>(board, *limits.memory);
}

std::unique_ptr<Engine> MakeSearchEngine(const Blackboard& board, const SolveOptions& options,
                                         double memory_share, const Limits& limits) {
  return std::make_unique<SearchEngine>(board, options, memory_share, limits);
}

}  // namespace ice
