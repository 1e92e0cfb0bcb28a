#include "common/polyomino/farm/seed.h"

#include <algorithm>
#include <utility>

#include "common/base/status_macros.h"
#include "common/polyomino/count/counters.h"
#include "common/polyomino/list/growth.h"
#include "common/polyomino/list/lister.h"
#include "common/polyomino/list/row_stack.h"

namespace ice::polyomino {
namespace {

// The work of one leaf. These place the borders between slices, so changing one changes what
// `--part` prints. Powers of two keep the products exact, whatever a compiler fuses.
constexpr Work kCountedLeafWork = 1;
constexpr Work kHolelessLeafWork = 8;
constexpr Work kListedLeafWork = 16;
constexpr Work kVisitedLeafWork = 256;

// Larger seeds cost less to hand out. Smaller ones stop sooner and make smaller results.
constexpr Work kMaxCountingWork = 0x1p26;
constexpr Work kMaxListingWork = 0x1p19;

// Near the root, a guess is corrected by how far it is off for pieces that are smaller by a margin.
// Each square less of margin makes slices more even, and the correction cost four times as much.
constexpr int kRehearsalMargin = 6;
constexpr int kMaxRehearsedSize = 13;

enum Choice : uint8_t { kTake, kSkip };

// Estimated leaves by the cells still to take and the untried ones: exact if every cell taken
// queued two more. That tree grows 4-fold a level, and the true one 4.06-fold.
constexpr auto kLeaves = [] {
  std::array<std::array<Work, std::tuple_size_v<CellQueue> + kMaxSize>, kMaxSize + 1> leaves = {};
  leaves[0].fill(1);
  for (size_t takes = 1; takes < leaves.size(); ++takes) {
    for (size_t untried = 1; untried + takes < leaves[takes].size(); ++untried) {
      leaves[takes][untried] = leaves[takes][untried - 1] + leaves[takes - 1][untried + 1];
    }
  }
  return leaves;
}();

// Where a seed of a family leads. Branches() and Grow() use it up.
class FamilyFork {
 public:
  FamilyFork(const Query& query, const Family& family)
      : query_(query), copies_(family.copies), growth_(family, query.size) {}

  // False when the tree has no such path.
  bool Follow(std::span<const uint8_t> choices) {
    for (const uint8_t choice : choices) {
      if (!Splits() || choice > kSkip) return false;
      if (choice == kTake) growth_.Take();
      if (choice == kSkip) growth_.Skip();
    }
    return true;
  }

  Work work() const {
    if (HasFormula()) return kCountedLeafWork;
    const int takes = (growth_.remaining() + growth_.order() - 1) / growth_.order();
    const size_t untried = growth_.untried().size();
    const Work guess = LeafWork() * kLeaves[takes][untried];
    const int rehearsed = takes - std::max(kRehearsalMargin, query_.size - kMaxRehearsedSize);
    if (growth_.order() > 1 || rehearsed < 1 || untried == 0) return guess;
    return guess * static_cast<Work>(CountFixed(growth_, rehearsed)) / kLeaves[rehearsed][untried];
  }

  std::vector<Work> Branches() {
    if (!Splits()) return {};
    const Growth::Mark mark = growth_.Take();
    const Work taking = work();
    growth_.Undo(mark);
    return {taking, work()};
  }

  void Grow(BatchResult& result) {
    if (query_.goal == Goal::kList) return ListPieces(query_, growth_, result.squares);
    result.tally += copies_ * Count();
  }

 private:
  bool HasFormula() const { return query_.kind == Kind::kBlokus && growth_.order() == 1; }

  bool Splits() const {
    return !HasFormula() && growth_.remaining() > growth_.order() && !growth_.untried().empty();
  }

  Work LeafWork() const {
    if (query_.goal == Goal::kList) return kListedLeafWork;
    if (growth_.order() > 1) return kVisitedLeafWork;
    return query_.no_holes ? kHolelessLeafWork : kCountedLeafWork;
  }

  uint64_t Count() {
    if (HasFormula()) return CountFixedBlokus(query_.size);
    if (growth_.order() > 1) return CountByVisiting(query_, growth_);
    return query_.no_holes ? CountFixedWithoutHoles(growth_)
                           : CountFixed(growth_, growth_.remaining());
  }

  const Query query_;
  const int copies_;
  Growth growth_;
};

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

// Calls `use` with the fork that a seed leads to, if there is one. Its pieces go to `result`.
template <typename Use>
void AtFork(const Query& query, std::span<const uint8_t> seed, BatchResult& result, Use use) {
  if (ListsRows(query)) {
    if (RowFork fork(query.size, result.squares); fork.Follow(seed)) use(fork);
    return;
  }
  const std::vector<Family> families = FamiliesOf(query);
  if (seed.empty() || seed.front() >= families.size()) return;
  if (FamilyFork fork(query, families[seed.front()]); fork.Follow(seed.subspan(1))) {
    use(fork);
  }
}

}  // namespace

Work MaxSeedWork(const Query& query) {
  return query.goal == Goal::kList ? kMaxListingWork : kMaxCountingWork;
}

std::vector<Work> Branches(const Query& query, const Seed& seed) {
  std::vector<Work> branches;
  if (seed.empty() && !ListsRows(query)) {
    for (const Family& family : FamiliesOf(query))
      branches.push_back(FamilyFork(query, family).work());
  } else {
    BatchResult unused;
    AtFork(query, seed, unused, [&](auto& fork) { branches = fork.Branches(); });
  }
  return branches;
}

absl::StatusOr<BatchResult> Grow(const Query& query, std::span<const Seed> seeds,
                                 const Limits& limits) {
  ICE_RETURN_IF_ERROR(CheckQuery(query));
  if (seeds.size() > kMaxBatchSeeds) return absl::InvalidArgumentError("there are too many seeds");
  BatchResult result;
  Work allowance = 2 * MaxSeedWork(query);
  for (const Seed& seed : seeds) {
    ICE_RETURN_IF_ERROR(limits.Check());
    bool grown = false;
    AtFork(query, seed, result, [&](auto& fork) {
      allowance -= fork.work();
      grown = allowance >= 0;
      if (grown) fork.Grow(result);
    });
    if (allowance < 0) return absl::InvalidArgumentError("the seeds hold too much work");
    if (!grown) return absl::InvalidArgumentError("a seed is not one of this job's");
  }
  return result;
}

}  // namespace ice::polyomino
