#include "common/polyomino/matrix/sweeper.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/polyomino/matrix/buckets.h"
#include "common/polyomino/matrix/strip.h"

namespace ice::polyomino {
namespace {

// Longer stages sort less often, but have fewer and larger buckets.
constexpr int kStageSlots = 6;

// Fewer buckets are done before a thread has started.
constexpr size_t kBucketsPerThread = 4;

// A step of fewer states is too quick to be worth a look at the clock.
constexpr size_t kStatesWorthChecking = 1 << 16;

// The fixed pieces of up to this size number less than 2^64.
constexpr int kMaxNarrowSize = 35;

Stage StageAfter(const Stage& stage, const Strip& strip) {
  const bool new_row = stage.end == strip.Slots(stage.row);
  const int row = new_row ? stage.row + 1 : stage.row;
  const int begin = new_row ? 0 : stage.end;
  const int slots = strip.Slots(row) - begin;
  const int stages = (slots + kStageSlots - 1) / kStageSlots;
  return {row, begin, begin + slots / stages};
}

template <typename Count>
class SweeperWith final : public Sweeper {
 public:
  SweeperWith(const Sweep& sweep, MemoryBudget& budget, Bounds bounds)
      : sweep_(sweep),
        strip_(Strip::Of(sweep, bounds)),
        budget_(budget),
        position_{strip_->StartRow(), 0, strip_->Slots(strip_->StartRow())},
        sources_(stage(), 0, budget),
        results_(StageAfter(stage(), *strip_), 0, budget),
        own_scratch_(NewScratch()) {}

  absl::Status Advance(uint64_t steps, const Limits& limits) override {
    if (!std::exchange(started_, true)) Start();
    const uint64_t goal = position_.steps + steps * limits.threads;
    while (!out_of_memory_) {
      if (sources_.States() == 0) NextStage();
      if (finished() || position_.steps >= goal) return absl::OkStatus();
      ICE_RETURN_IF_ERROR(limits.Check());
      RunStage(goal, limits);
    }
    return OutOfMemory();
  }

  bool finished() const override { return started_ && position_.states == 0; }
  const Sweep& sweep() const override { return sweep_; }
  const Position& position() const override { return position_; }

  void ForEachState(absl::FunctionRef<void(const SavedState&)> visit) const override {
    std::vector<absl::uint128> wide;
    for (const Buckets<Count>* buckets : {&sources_, &results_}) {
      for (size_t i = 0; i < buckets->size(); ++i) {
        for (const State& state : (*buckets)[i].states()) {
          const std::span counts = (*buckets)[i].CountsOf(state);
          wide.assign(counts.begin(), counts.end());
          visit({state.boundary, buckets == &results_, state.least, wide});
        }
      }
    }
  }

  absl::Status Restore(const Position& position) override {
    if (position.row < 0 || position.row >= Sweep::kNoEnd || position.first_slot < 0 ||
        position.first_slot >= position.end_slot ||
        position.end_slot > strip_->Slots(position.row) || position.states == 0) {
      return absl::InvalidArgumentError("a sweep is outside its strip");
    }
    if (position.states > budget_.Available() / sizeof(State)) return OutOfMemory();
    started_ = true;
    position_ = position;
    sources_ = {stage(), position.states, budget_};
    results_ = {StageAfter(stage(), *strip_), position.states, budget_};
    return absl::OkStatus();
  }

  absl::Status Restore(const SavedState& saved) override {
    const int most = saved.least + static_cast<int>(saved.counts.size()) - 1;
    const int slots = std::max(strip_->Slots(0), strip_->Slots(1));
    if (saved.least < 0 || saved.least > most || most > sweep_.size ||
        !saved.boundary.IsWellFormed(slots)) {
      return absl::InvalidArgumentError("a sweep has a state that cannot be");
    }
    std::vector<Count> counts;
    for (const absl::uint128 count : saved.counts) counts.push_back(static_cast<Count>(count));
    const State state = {saved.boundary, 0, static_cast<uint8_t>(saved.least),
                         static_cast<uint8_t>(most)};
    return (saved.past_stage ? results_ : sources_).Add(state, counts, false) ? absl::OkStatus()
                                                                              : OutOfMemory();
  }

 private:
  using Scratch = std::array<Layer<Count>, 2>;

  Scratch NewScratch() const { return {Layer<Count>(budget_), Layer<Count>(budget_)}; }
  Stage stage() const { return {position_.row, position_.first_slot, position_.end_slot}; }

  absl::Status OutOfMemory() const {
    return absl::ResourceExhaustedError(absl::StrCat(
        "counting to ", sweep_.size, " squares needs more than ",
        system_refused_ ? "the memory that the system gives"
                        : absl::StrCat("the memory limit of ", FormatByteSize(budget_.limit())),
        ", in row ", position_.row + 1, " of the pieces that are ", sweep_.width,
        " wide. Each square more takes about half as much again"));
  }

  void Start() {
    strip_->Start([this](const Boundary& boundary, int size) {
      const auto squares = static_cast<uint8_t>(size);
      if (!Pass({boundary, 0, squares, squares}, std::array{Count{1}})) out_of_memory_ = true;
    });
  }

  void NextStage() {
    const Stage next = StageAfter(stage(), *strip_);
    position_.row = next.row;
    position_.first_slot = next.begin;
    position_.end_slot = next.end;
    position_.states = results_.States();
    sources_ = std::exchange(results_, {StageAfter(next, *strip_), position_.states, budget_});
  }

  // Takes buckets through the stage until there are no more, or the sweep has taken `goal` steps.
  void RunStage(uint64_t goal, const Limits& limits) {
    std::atomic<size_t> next = 0;
    std::atomic<uint64_t> steps = position_.steps;
    const auto work = [&](Scratch& scratch) {
      for (size_t i = 0; !out_of_memory_ && steps < goal && (i = next++) < sources_.size();) {
        try {
          steps += RunBucket(sources_[i], scratch, limits);
        } catch (const std::bad_alloc&) {
          system_refused_ = true;
          out_of_memory_ = true;
        }
      }
    };
    const size_t threads = std::min<size_t>(limits.threads, sources_.size() / kBucketsPerThread);
    shared_ = threads > 1;
    ThreadGroup helpers;
    helpers.GrowTo(static_cast<int>(threads) - 1, [&] {
      Scratch scratch = NewScratch();
      work(scratch);
    });
    work(own_scratch_);
    helpers.Join();
    position_.steps = steps;
  }

  // Empties the bucket and returns the steps that it took, unless `limits` fail first.
  uint64_t RunBucket(Layer<Count>& bucket, Scratch& scratch, const Limits& limits) {
    const Layer<Count>* layer = &bucket;
    uint64_t steps = 0;
    for (int slot = position_.first_slot; slot < position_.end_slot; ++slot) {
      const size_t states = layer->states().size();
      if (states >= kStatesWorthChecking && !limits.Check().ok()) return 0;
      steps += states;
      if (!scratch[slot % 2].Step(*layer, *strip_, strip_->SiteAt(position_.row, slot))) {
        out_of_memory_ = true;
        return 0;
      }
      layer = &scratch[slot % 2];
    }
    bucket = Layer<Count>(budget_);
    for (const State& state : layer->states()) {
      if (!Pass(state, layer->CountsOf(state))) out_of_memory_ = true;
    }
    return steps;
  }

  // Hands a result of this stage to the next. At the end of a row, a piece may end too.
  bool Pass(State state, std::span<const Count> counts) {
    const int row = position_.row;
    if (position_.end_slot == strip_->Slots(row)) {
      const int too_small = std::max(strip_->LeastSquares(row) - state.least, 0);
      if (too_small >= std::ssize(counts) || (state.boundary.squares == 0 && row >= 0)) return true;
      state.least += too_small;
      counts = counts.subspan(too_small);
      if (state.boundary.IsWhole()) AddPieces(state.least, counts);
      state.boundary = strip_->ForNextRow(state.boundary, row);
    }
    return results_.Add(state, counts, shared_);
  }

  void AddPieces(int size, std::span<const Count> counts) {
    const int copies = strip_->Copies(position_.row);
    const std::scoped_lock lock(pieces_mutex_);
    for (const Count count : counts) position_.pieces[size++] += absl::uint128{count} * copies;
  }

  const Sweep sweep_;
  const std::unique_ptr<const Strip> strip_;
  MemoryBudget& budget_;
  Position position_;
  bool started_ = false;
  bool shared_ = false;  // Whether several threads run the stage.
  Buckets<Count> sources_;
  Buckets<Count> results_;
  Scratch own_scratch_;
  std::mutex pieces_mutex_;
  std::atomic<bool> out_of_memory_ = false;
  std::atomic<bool> system_refused_ = false;
};

}  // namespace

std::unique_ptr<Sweeper> Sweeper::Of(const Sweep& sweep, MemoryBudget& budget, Bounds bounds) {
  if (sweep.size <= kMaxNarrowSize) {
    return std::make_unique<SweeperWith<uint64_t>>(sweep, budget, bounds);
  }
  return std::make_unique<SweeperWith<absl::uint128>>(sweep, budget, bounds);
}

}  // namespace ice::polyomino
