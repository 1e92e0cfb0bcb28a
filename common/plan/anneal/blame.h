#pragma once

#include "common/plan/draft/draft.h"
#include "common/plan/draft/site_grid.h"

namespace ice {

// Makes a flaw dearer the longer it has stayed on one cell, until mending it is worth breaking
// something else. That heats only the spots that are stuck, so a big board need not be lucky
// everywhere at once.
//
// Blame fades in two parts: the recent one shakes a flaw loose, and the lasting one remembers the
// hard cells. Instead of fading every site, the unit of the stored values grows.
class Blame {
 public:
  // What a flawed cell gains, and what share of its blame every cell loses, in a round.
  struct Rate {
    float gain;
    float loss;
  };

  // A cell on the rim gains `rim_factor` times as much.
  Blame(Rate recent, Rate lasting, float rim_factor)
      : recent_{recent, rim_factor}, lasting_{lasting, rim_factor} {}

  float Of(const Site& site) const {
    return site.recent_blame * recent_.worth + site.lasting_blame * lasting_.worth;
  }

  void RunRound(Draft& draft) {
    recent_.RunRound(draft, &Site::recent_blame);
    lasting_.RunRound(draft, &Site::lasting_blame);
  }

 private:
  struct Part {
    Rate rate;
    float rim_factor;
    float worth = 1;  // Of a stored unit.

    void RunRound(Draft& draft, float Site::* stored);
  };

  Part recent_;
  Part lasting_;
};

}  // namespace ice
