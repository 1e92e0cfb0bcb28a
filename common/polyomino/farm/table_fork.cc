#include "common/polyomino/farm/table_fork.h"

#include <array>
#include <numeric>

#include "common/polyomino/count/blokus_counter.h"

namespace ice::polyomino {
namespace {

constexpr Work kBlokusWork = 0x1p16;

std::vector<Sweep> SweepsOfTerm(const Query& query, int term) {
  if (query.no_holes || term == kBlokusTerm) return {};
  return SweepsOf(static_cast<SymmetryClass>(term), query.size);
}

}  // namespace

bool HasSweeps(const Query& query) {
  if (query.goal != Goal::kTable) return false;
  for (int term = 0; term < kTerms; ++term) {
    if (query.HasTerm(term) && !SweepsOfTerm(query, term).empty()) return true;
  }
  return false;
}

bool TableFork::Follow(std::span<const uint8_t> choices) {
  for (; !choices.empty() && !family_; choices = choices.subspan(1)) {
    if (choices.front() >= Choices() || (!term_ && !query_.HasTerm(choices.front()))) return false;
    Choose(choices.front());
  }
  return !family_ || family_->Follow(choices);
}

Work TableFork::work() {
  if (term_ == kBlokusTerm) return kBlokusWork;
  if (sweep_) return kStepWork * EstimatedSteps(*sweep_);
  if (family_) return family_->work();
  const std::vector<Work> branches = Branches();
  return std::accumulate(branches.begin(), branches.end(), Work{0});
}

std::vector<Work> TableFork::Branches() {
  if (family_) return family_->Branches();
  std::vector<Work> branches;
  for (size_t choice = 0; choice < Choices(); ++choice) {
    TableFork branch = *this;
    const std::array path = {static_cast<uint8_t>(choice)};
    branches.push_back(branch.Follow(path) ? branch.work() : 0);
  }
  return branches;
}

void TableFork::Grow(BatchResult& result) {
  if (family_) {
    result.subtotals.push_back({family_->Count(), *term_, *size_});
    return;
  }
  const BlokusCounter counter(query_.size);
  for (int size = query_.smallest; size <= query_.size; ++size) {
    result.subtotals.push_back({counter.Free(size), kBlokusTerm, size});
  }
}

size_t TableFork::Choices() const {
  if (!term_) return kTerms;
  if (term_ == kBlokusTerm) return 0;
  if (sweep_ || !sweeps_.empty()) return sweeps_.size();
  return size_ ? families_.size() : query_.size - query_.smallest + 1;
}

void TableFork::Choose(uint8_t choice) {
  if (!term_) {
    term_ = choice;
    sweeps_ = SweepsOfTerm(query_, choice);
  } else if (!sweeps_.empty()) {
    sweep_ = sweeps_[choice];
    sweeps_ = Halves(*sweep_);
  } else if (!size_) {
    size_ = query_.smallest + choice;
    families_ = FamiliesOf(symmetry(), *size_);
  } else {
    family_.emplace(Query{Goal::kTable, Kind::kFixed, *size_, query_.no_holes}, families_[choice]);
  }
}

}  // namespace ice::polyomino
