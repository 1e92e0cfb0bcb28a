#include "common/plan/anneal/blame.h"

#include <cmath>

namespace ice {
namespace {

// Keeps the stored values, and their products with the unit, well within a float's normal range.
constexpr float kSmallestUnit = 1e-30F;

}  // namespace

void Blame::Layer::SetRound(int64_t round) {
  const double eras = round * std::log1p(-rate.loss) / std::log(kSmallestUnit);
  era = static_cast<uint32_t>(eras);
  unit = std::pow(kSmallestUnit, static_cast<float>(eras - era));
}

void Blame::Layer::Fade() {
  unit *= 1 - rate.loss;
  if (unit >= kSmallestUnit) return;
  unit = 1;
  ++era;
}

void Blame::Layer::Add(StoredBlame& blame, float factor) const {
  blame = {(blame.era == era ? blame.units : 0) + factor * rate.gain / unit, era};
}

void Blame::SetRound(int64_t round) {
  recent_.SetRound(round);
  lasting_.SetRound(round);
}

void Blame::RunRound(TickDraft& draft) {
  recent_.Fade();
  lasting_.Fade();
  RecordGrid& records = draft.records();
  for (const Spot spot : draft.suspects()) {
    CellRecord& record = records.Write(spot);
    if (record.timeline.flaws() == 0) continue;
    const float factor = records.OnRim(records.CellOf(spot)) ? rim_factor_ : 1;
    recent_.Add(record.recent_blame, factor);
    lasting_.Add(record.lasting_blame, factor);
  }
}

}  // namespace ice
