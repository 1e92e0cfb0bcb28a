#include "common/polyomino/farm/family_fork.h"

#include <algorithm>

#include "common/polyomino/count/counters.h"
#include "common/polyomino/list/lister.h"
#include "common/polyomino/list/symmetric_lister.h"

namespace ice::polyomino {
namespace {

// Near the root the guess of a seed's work is poor. So the seed's pieces are counted at a smaller
// size, as a rehearsal, and the guess is scaled by its error there. A rehearsal with one more
// square makes slices more even, and costs four times as much.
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

}  // namespace

bool FamilyFork::Follow(std::span<const uint8_t> choices) {
  for (const uint8_t choice : choices) {
    if (!Splits() || choice > kSkip) return false;
    if (choice == kTake) growth_.Take();
    if (choice == kSkip) growth_.Skip();
  }
  return true;
}

Work FamilyFork::work() const {
  const int takes = (growth_.remaining() + growth_.order() - 1) / growth_.order();
  const size_t untried = growth_.untried().size();
  const Work guess = LeafWork() * kLeaves[takes][untried];
  const int rehearsed = takes - std::max(kRehearsalMargin, query_.size - kMaxRehearsedSize);
  if (growth_.order() > 1 || rehearsed < 1 || untried == 0) return guess;
  return guess * static_cast<Work>(CountFixed(growth_, rehearsed)) / kLeaves[rehearsed][untried];
}

std::vector<Work> FamilyFork::Branches() {
  if (!Splits()) return {};
  const Growth::Change change = growth_.Take();
  const Work taking = work();
  growth_.Undo(change);
  return {taking, work()};
}

void FamilyFork::Grow(BatchResult& result) {
  if (growth_.order() > 1) {
    ListSymmetricPieces(query_, growth_, result.squares);
  } else {
    ListPieces(query_, growth_, result.squares);
  }
}

bool FamilyFork::Splits() const {
  return growth_.remaining() > growth_.order() && !growth_.untried().empty();
}

Work FamilyFork::LeafWork() const {
  if (growth_.order() > 1) return kVisitedLeafWork;
  if (query_.goal == Goal::kList) return kListedLeafWork;
  return query_.no_holes ? kHolelessLeafWork : kCountedLeafWork;
}

uint64_t FamilyFork::Count() {
  if (growth_.order() > 1) return copies_ * CountByVisiting(growth_, query_.no_holes);
  if (query_.no_holes) return copies_ * CountFixedWithoutHoles(growth_);
  return copies_ * CountFixed(growth_, growth_.remaining());
}

}  // namespace ice::polyomino
