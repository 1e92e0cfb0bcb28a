#include "common/plan/anneal/blame.h"

namespace ice {
namespace {

// Keeps the stored values, and their products with the worth, well within a float's normal range.
constexpr float kLeastWorth = 1e-15F;
constexpr float kLeastBlame = 1e-6F;

}  // namespace

void Blame::Part::RunRound(Draft& draft, float Site::* stored) {
  worth *= 1 - rate.loss;
  if (worth < kLeastWorth) {
    for (Site& site : draft.sites().written_sites()) {
      const float blame = site.*stored * worth;
      site.*stored = blame < kLeastBlame ? 0 : blame;
    }
    worth = 1;
  }
  const float gain = rate.gain / worth;
  SiteGrid& sites = draft.sites();
  for (const Spot spot : draft.suspects()) {
    Site& site = sites.Write(spot);
    if (site.timeline.flaws() == 0) continue;
    site.*stored += sites.OnRim(sites.CellOf(spot)) ? gain * rim_factor : gain;
  }
}

}  // namespace ice
