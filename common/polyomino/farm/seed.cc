#include "common/polyomino/farm/seed.h"

#include <memory>
#include <optional>
#include <utility>

#include "common/base/status_macros.h"
#include "common/polyomino/farm/family_fork.h"
#include "common/polyomino/farm/table_fork.h"
#include "common/polyomino/list/row_stack.h"

namespace ice::polyomino {
namespace {

// Larger seeds cost less to hand out. Smaller ones stop sooner and make smaller results.
constexpr Work kMaxCountingWork = 0x1p26;
constexpr Work kMaxListingWork = 0x1p19;

// Longer turns keep a sweep's threads busier. Shorter ones let other jobs in sooner.
constexpr Work kTurnWork = 0x1p25;

// Where a seed of a list of blokus pieces leads.
class RowFork {
 public:
  RowFork(int size, std::vector<Square>& list) : candidate_(size, list), stack_(size) {}

  // False when the tree has no such path.
  bool Follow(std::span<const uint8_t> choices) {
    for (const uint8_t choice : choices) {
      if (choice >= Choices()) return false;
      if (length_ == 0) {
        length_ = choice + 1;
      } else {
        stack_ = stack_.Add(std::exchange(length_, 0), choice, candidate_);
      }
    }
    return true;
  }

  Work work() const {
    Work sum = 0;
    for (const Work branch : Branches()) sum += branch;
    return sum;
  }

  std::vector<Work> Branches() const {
    std::vector<Work> branches;
    for (int choice = 0; choice < Choices(); ++choice) {
      const uint64_t leaves = length_ != 0
                                  ? stack_.WaysAfter(length_)
                                  : stack_.WaysAfter(choice + 1) * stack_.Places(choice + 1);
      branches.push_back(kListedLeafWork * static_cast<Work>(leaves));
    }
    return branches;
  }

  void Grow(BatchResult& /*whose list the candidate holds*/) {
    if (length_ == 0) return stack_.List(candidate_);
    for (int place = 0; place < Choices(); ++place)
      stack_.Add(length_, place, candidate_).List(candidate_);
  }

 private:
  int Choices() const { return length_ == 0 ? stack_.remaining() : stack_.Places(length_); }

  Candidate candidate_;
  RowStack stack_;
  int length_ = 0;  // Of the next row, when that is chosen and its place is not.
};

bool ListsRows(const Query& query) {
  return query.goal == Goal::kList && query.kind == Kind::kBlokus;
}

std::vector<Family> FamiliesToList(const Query& query) {
  return FamiliesOf(query.symmetry.value_or(SymmetryClass::kNone), query.size);
}

// Calls `use` with the fork that a seed leads to, if there is one. Its pieces go to `result`.
template <typename Use>
void AtFork(const Query& query, std::span<const uint8_t> seed, BatchResult& result, Use use) {
  if (ListsRows(query)) {
    if (RowFork fork(query.size, result.squares); fork.Follow(seed)) use(fork);
    return;
  }
  if (query.goal == Goal::kTable) {
    if (TableFork fork(query); fork.Follow(seed)) use(fork);
    return;
  }
  const std::vector<Family> families = FamiliesToList(query);
  if (seed.empty() || seed.front() >= families.size()) return;
  if (FamilyFork fork(query, families[seed.front()]); fork.Follow(seed.subspan(1))) {
    use(fork);
  }
}

// Grows a batch a little at a time.
class BatchRun {
 public:
  BatchRun(const Query& query, std::span<const Seed> seeds, const Limits& limits,
           const GrowHooks& hooks)
      : query_(query), seeds_(seeds), limits_(limits), hooks_(hooks) {}

  absl::StatusOr<BatchResult> Run() && {
    while (!seeds_.empty()) {
      absl::Status status;
      hooks_.take_turn([&] { status = Turn(); });
      status.Update(seeds_.empty() ? absl::OkStatus() : limits_.Check());
      if (sweeper_ != nullptr && !absl::IsResourceExhausted(status)) {
        ICE_RETURN_IF_ERROR(hooks_.after_turn(*sweeper_, status.ok()));
      }
      ICE_RETURN_IF_ERROR(status);
    }
    return std::move(result_);
  }

 private:
  absl::Status Turn() {
    for (turn_left_ = kTurnWork; turn_left_ > 0 && !seeds_.empty();) {
      ICE_RETURN_IF_ERROR(limits_.Check());
      ICE_RETURN_IF_ERROR(sweeper_ != nullptr ? AdvanceSweep() : BeginSeed());
      if (sweeper_ == nullptr) seeds_ = seeds_.subspan(1);
    }
    return absl::OkStatus();
  }

  absl::Status BeginSeed() {
    absl::Status status = absl::InvalidArgumentError("a seed is not one of this job's");
    if (query_.goal != Goal::kTable) {
      AtFork(query_, seeds_.front(), result_, [&](auto& fork) { status = GrowAtOnce(fork); });
      return status;
    }
    TableFork& fork = table_fork_.emplace(query_);
    if (!fork.Follow(seeds_.front()) || !fork.IsTask()) return status;
    if (!fork.sweep()) return GrowAtOnce(fork);
    std::unique_ptr<Sweeper> sweeper = Sweeper::Of(*fork.sweep(), *limits_.memory);
    ICE_RETURN_IF_ERROR(hooks_.before_sweep(*sweeper));
    sweeper_ = std::move(sweeper);
    return AdvanceSweep();
  }

  template <typename Fork>
  absl::Status GrowAtOnce(Fork& fork) {
    const Work work = fork.work();
    allowance_ -= work;
    if (allowance_ < 0) return absl::InvalidArgumentError("the seeds hold too much work");
    fork.Grow(result_);
    turn_left_ -= work;
    return absl::OkStatus();
  }

  absl::Status AdvanceSweep() {
    const uint64_t before = sweeper_->position().steps;
    const auto steps = static_cast<uint64_t>(turn_left_ / kStepWork) + 1;
    ICE_RETURN_IF_ERROR(sweeper_->Advance(steps, limits_));
    const Work work = kStepWork * static_cast<Work>(sweeper_->position().steps - before);
    turn_left_ -= work / limits_.threads;
    hooks_.on_swept(work);
    if (!sweeper_->finished()) return absl::OkStatus();
    table_fork_->AddSwept(sweeper_->position().pieces, result_);
    sweeper_.reset();
    return absl::OkStatus();
  }

  const Query& query_;
  std::span<const Seed> seeds_;  // Those that are not finished.
  const Limits& limits_;
  const GrowHooks& hooks_;
  Work allowance_ = 2 * MaxSeedWork(query_);
  Work turn_left_ = 0;
  std::optional<TableFork> table_fork_;
  std::unique_ptr<Sweeper> sweeper_;  // For the first seed, once it has begun.
  BatchResult result_;
};

}  // namespace

Work MaxSeedWork(const Query& query) {
  return query.goal == Goal::kList ? kMaxListingWork : kMaxCountingWork;
}

std::vector<Work> Branches(const Query& query, const Seed& seed) {
  std::vector<Work> branches;
  if (seed.empty() && !ListsRows(query) && query.goal != Goal::kTable) {
    for (const Family& family : FamiliesToList(query))
      branches.push_back(FamilyFork(query, family).work());
  } else {
    BatchResult unused;
    AtFork(query, seed, unused, [&](auto& fork) { branches = fork.Branches(); });
  }
  return branches;
}

SeedKind KindOf(const Query& query, const Seed& seed) {
  if (query.goal != Goal::kTable) return SeedKind::kPlain;
  TableFork fork(query);
  if (!fork.Follow(seed) || !fork.IsTask()) return SeedKind::kMustSplit;
  return fork.sweep() ? SeedKind::kSweep : SeedKind::kPlain;
}

absl::StatusOr<BatchResult> Grow(const Query& query, std::span<const Seed> seeds,
                                 const Limits& limits, const GrowHooks& hooks) {
  ICE_RETURN_IF_ERROR(CheckQuery(query));
  if (seeds.size() > kMaxBatchSeeds) return absl::InvalidArgumentError("there are too many seeds");
  return BatchRun(query, seeds, limits, hooks).Run();
}

}  // namespace ice::polyomino
