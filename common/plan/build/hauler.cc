#include "common/plan/build/hauler.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "common/plan/build/cell_sets.h"
#include "common/plan/build/crowds.h"
#include "common/plan/build/stir.h"

namespace ice::build {
namespace {

// A search that fails costs all its looks. So searches are short until rounds stop gaining much,
// and then those from a surplus grow. Those from a shortage grow only if no surplus will find it.
constexpr int64_t kLooksOfAShortSearch = 20'000;
constexpr int kMostDoublings = 4;
constexpr int64_t kLooksWhileStirring = 1'000;

constexpr int kMostIdleRounds = 8;
constexpr int kIdleRoundsBeforeStirring = 2;
constexpr int kRoundsAfterResuming = 2;

// A surplus on this tier or above is mended before the shortages that could take it are filled.
constexpr int kUrgentTier = 4;

// A prop may need props of its own, and so on this many times.
constexpr int kPropDepth = 3;
constexpr int kTriesWithProps = 3;

// Props may stand this many tiers above their flaw, if they can be hauled away at once. One may
// even stay there when rounds have been idle, a tier higher for every so many of those.
constexpr int kTiersAboveTheFlaw = 3;
constexpr int kIdleRoundsPerTier = 2;
constexpr int kTierOfAShortage = 2;

constexpr int64_t kCellsPerEffortOfARound = 30;
constexpr int64_t kFlawsPerEffortOfARound = 10;

}  // namespace

Hauler::Hauler(Front& front, Blueprint blueprint, uint64_t seed)
    : front_(front),
      blueprint_(std::move(blueprint)),
      random_(seed),
      finder_(front, blueprint_, random_.Next()) {}

Progress Hauler::Advance() {
  if (agenda_.empty()) return BeginRound();
  const Cell cell = agenda_.back();
  agenda_.pop_back();
  if (blueprint_.IsFlawed(cell, front_.board())) Mend(cell);
  return Progress::kGoingOn;
}

void Hauler::Resume() { idle_rounds_ = kMostIdleRounds - kRoundsAfterResuming; }

Progress Hauler::BeginRound() {
  const Board& position = front_.board();
  const int64_t count = CountFlaws();
  if (count == 0) return Progress::kDone;
  idle_rounds_ = count < fewest_flaws_ ? 0 : idle_rounds_ + 1;
  if (idle_rounds_ > kMostIdleRounds) return Progress::kStuck;
  if (count > fewest_flaws_ / 4 * 3) doublings_ = std::min(doublings_ + 1, kMostDoublings);
  fewest_flaws_ = std::min(fewest_flaws_, count);
  ++rounds_;
  effort_ += position.area() / kCellsPerEffortOfARound + count / kFlawsPerEffortOfARound;
  if (idle_rounds_ >= kIdleRoundsBeforeStirring) StirAndHaul();

  const Board flaws = blueprint_.FlawsOf(position);
  const Board shortages = flaws - position;
  shortages_search_far_ = 2 * shortages.CountBits() > count;
  // Shortages wear a crowd down from the outside, across open ice. Were its wanted bits left
  // standing, every haul from further in would have to find its way through them.
  const bool wears_crowds_down = idle_rounds_ == 0 && 4 * shortages.CountBits() > count;
  const Board crowds = wears_crowds_down ? CrowdsOf(position - blueprint_.loose, blueprint_.bits)
                                         : Board(position.width(), position.height());
  finder_.BeginRound(tiers_.emplace(blueprint_, shortages, random_), crowds);
  DrawUpAgenda(flaws, crowds);
  return Progress::kGoingOn;
}

void Hauler::StirAndHaul() {
  const std::vector<Cell> flaws = blueprint_.FlawsOf(front_.board()).Bits();
  effort_ += Stir(front_, blueprint_, random_, [&] {
    const Cell flaw = AnyOf(flaws, random_);
    return blueprint_.IsFlawed(flaw, front_.board()) && Flips(flaw, {kLooksWhileStirring});
  });
}

// Urgent surpluses come first. Shortages follow from the outside in, so that none is walled off by
// nearer ones, and then the other surpluses, each when those in front of it have gone.
void Hauler::DrawUpAgenda(const Board& flaws, const Board& crowds) {
  struct Entry {
    std::tuple<int, int, int> urgency;
    Cell cell;
  };
  std::vector<Entry> entries;
  flaws.ForEachBit([&](Cell cell) {
    const int distance = finder_.DistanceToGo(cell);
    const int luck = random_.Below(INT32_MAX);
    if (!front_.Has(cell)) {
      entries.push_back({{1, distance, luck}, cell});
    } else if (tiers_->At(cell) >= kUrgentTier) {
      entries.push_back({{tiers_->At(cell), distance, luck}, cell});
    } else if (!crowds.Has(cell)) {
      entries.push_back({{0, -distance, luck}, cell});
    }
  });
  std::ranges::sort(entries, {}, &Entry::urgency);
  for (const Entry& entry : entries) agenda_.push_back(entry.cell);
}

void Hauler::Mend(Cell flaw) {
  const bool surplus = front_.Has(flaw);
  const bool searches_far = surplus || shortages_search_far_;
  const HaulFinder::Result result = finder_.Flip(flaw, {LooksFor(flaw)});
  if (result == HaulFinder::Result::kHauled) return;
  // In the first round, the bits that others bring will be the blockers for most shortages.
  const bool needs_props =
      result == HaulFinder::Result::kShutIn
          ? surplus || rounds_ > 1
          : (searches_far && idle_rounds_ > 0) || (surplus && rounds_ > 1 && tiers_->At(flaw) > 0);
  for (int tries = 0; needs_props && tries < kTriesWithProps; ++tries) {
    if (MendWithProps(flaw)) return;
  }
}

// Keeps its work only if the flaws that it leaves are easier than the one that it mends.
bool Hauler::MendWithProps(Cell flaw) {
  const int tier = front_.Has(flaw) ? tiers_->At(flaw) : kTierOfAShortage;
  const int tolerated = tier + idle_rounds_ / kIdleRoundsPerTier;
  const size_t shifts = front_.shifts();
  std::vector<Cell> left_over;
  const int prop_tiers = std::max(tolerated, tier + kTiersAboveTheFlaw);
  if (FlipWithProps(flaw, prop_tiers, kPropDepth, left_over)) {
    std::ranges::sort(left_over, std::greater(), [this](Cell bit) { return tiers_->At(bit); });
    std::erase_if(left_over, [this](Cell bit) {
      return !front_.Has(bit) || !blueprint_.IsFlawed(bit, front_.board()) ||
             Flips(bit, {kLooksOfAShortSearch});
    });
    const int highest = left_over.empty() ? -1 : tiers_->At(left_over.front());
    if (highest < tier) {
      agenda_.insert(agenda_.end(), left_over.rbegin(), left_over.rend());
      return true;
    }
    if (left_over.size() == 1 && highest < tolerated) return true;
  }
  front_.Rewind(shifts);
  return false;
}

// Adds the props that it places to `left_over`, and a bit that it only gets to a lower tier.
bool Hauler::FlipWithProps(Cell cell, int tier, int depth, std::vector<Cell>& left_over) {
  if (depth == 0) return false;
  const bool filling = !front_.Has(cell);
  // A shortage that is shut in must get out, and not just trade places with a bit beside it.
  const HaulFinder::Search search = {LooksFor(cell),
                                     /*may_spoil=*/!filling || depth < kPropDepth};
  const std::vector<Cell> props = finder_.FindProps(cell, search, tier);
  for (const Cell prop : props) {
    if (front_.Has(prop)) continue;
    if (!Flips(prop, {kLooksOfAShortSearch, /*may_spoil=*/true}) &&
        !FlipWithProps(prop, tier, depth - 1, left_over)) {
      return false;
    }
    left_over.push_back(prop);
  }
  if (front_.Has(cell) == filling) return true;  // Its own bit has become a prop.
  if (!Flips(cell, search)) {
    return !props.empty() && FlipWithProps(cell, tier, depth - 1, left_over);
  }
  if (!filling) left_over.push_back(finder_.far_end());
  return true;
}

int64_t Hauler::LooksFor(Cell cell) const {
  return kLooksOfAShortSearch << (front_.Has(cell) || shortages_search_far_ ? doublings_ : 0);
}

bool Hauler::Flips(Cell cell, HaulFinder::Search search) {
  return finder_.Flip(cell, search) == HaulFinder::Result::kHauled;
}

}  // namespace ice::build
