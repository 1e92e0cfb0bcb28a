#include "common/polyomino/farm/seed.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "common/base/status_macros.h"
#include "common/polyomino/farm/family_fork.h"
#include "common/polyomino/farm/room.h"
#include "common/polyomino/farm/table_fork.h"
#include "common/polyomino/list/row_stack.h"
#include "common/polyomino/matrix/sweeper.h"

namespace ice::polyomino {
namespace {

// Larger seeds cost less to hand out. Smaller ones stop sooner and make smaller results.
constexpr Work kMaxCountingWork = 0x1p26;
constexpr Work kMaxListingWork = 0x1p19;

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

// Grows seeds that are no sweeps. `allowance` is the work that their batch may still hold.
absl::Status GrowPlain(const Query& query, std::span<const Seed> seeds, const Limits& limits,
                       Work& allowance, BatchResult& result) {
  for (const Seed& seed : seeds) {
    ICE_RETURN_IF_ERROR(limits.Check());
    bool found = false;
    if (KindOf(query, seed) == SeedKind::kPlain) {
      AtFork(query, seed, result, [&](auto& fork) {
        found = true;
        allowance -= fork.work();
        if (allowance >= 0) fork.Grow(result);
      });
    }
    if (!found) return absl::InvalidArgumentError("a seed is not one of this job's");
    if (allowance < 0) return absl::InvalidArgumentError("the seeds hold too much work");
  }
  return absl::OkStatus();
}

absl::StatusOr<BatchResult> GrowSweepHere(const Query& query, const Seed& seed,
                                          const Limits& limits, const GrowOptions& options) {
  // A sweep can be saved only between two passes, so then nothing may stop its host during one.
  Limits host_limits = limits;
  if (options.snapshots != nullptr)
    host_limits = {.threads = limits.threads, .memory = limits.memory};
  const Sweep sweep = SweepOf(query, seed);
  if (options.spill == nullptr) {
    host_limits.threads = ThreadsThatFit(NeedOf(sweep), limits.memory->Available(), limits.threads);
  }
  SweepHost host(sweep, host_limits, {options.spill, options.take_turn});
  return GrowSweep(query, seed, host, limits, options);
}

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
  if (!fork.Follow(seed) || !fork.CanGrow()) return SeedKind::kMustSplit;
  return fork.sweep() ? SeedKind::kSweep : SeedKind::kPlain;
}

Sweep SweepOf(const Query& query, const Seed& seed) {
  TableFork fork(query);
  fork.Follow(seed);
  return fork.sweep().value_or(Sweep{});
}

bool IsLargeSweep(const Query& query, const Seed& seed) {
  TableFork fork(query);
  return query.goal == Goal::kTable && fork.Follow(seed) && fork.sweep() &&
         fork.work() > MaxSeedWork(query);
}

absl::StatusOr<BatchResult> GrowSweep(const Query& query, const Seed& seed, SweepHosts& hosts,
                                      const Limits& limits, const GrowOptions& options) {
  const auto watch = [&](double share, bool restored) {
    options.on_progress({seed, share, restored});
  };
  ICE_ASSIGN_OR_RETURN(const CountsBySize pieces,
                       RunSweep(SweepOf(query, seed), hosts, limits, options.snapshots, watch));
  BatchResult result;
  for (int size = query.smallest; size <= query.size; ++size) {
    if (pieces[size] != 0) result.subtotals.push_back({pieces[size], seed.front(), size});
  }
  return result;
}

absl::StatusOr<BatchResult> Grow(const Query& query, std::span<const Seed> seeds,
                                 const Limits& limits, const GrowOptions& options) {
  ICE_RETURN_IF_ERROR(CheckQuery(query));
  if (seeds.size() > kMaxBatchSeeds) return absl::InvalidArgumentError("there are too many seeds");
  const auto is_sweep = [&](const Seed& seed) { return KindOf(query, seed) == SeedKind::kSweep; };
  BatchResult result;
  for (Work allowance = 2 * MaxSeedWork(query); !seeds.empty();) {
    const std::span plain(seeds.begin(), std::ranges::find_if(seeds, is_sweep));
    if (plain.empty()) {
      ICE_ASSIGN_OR_RETURN(const BatchResult swept,
                           GrowSweepHere(query, seeds[0], limits, options));
      std::ranges::copy(swept.subtotals, std::back_inserter(result.subtotals));
      seeds = seeds.subspan(1);
    } else {
      std::optional<absl::Status> status;
      options.take_turn([&] { status = GrowPlain(query, plain, limits, allowance, result); });
      ICE_RETURN_IF_ERROR(status ? *status : limits.WhyStopped());
      seeds = seeds.subspan(plain.size());
    }
  }
  return result;
}

}  // namespace ice::polyomino
