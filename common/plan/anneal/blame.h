#pragma once

#include <cstdint>

#include "common/plan/anneal/record_grid.h"
#include "common/plan/anneal/tick_draft.h"

namespace ice {

// Makes a flaw dearer the longer it has stayed on one cell, until mending it is worth breaking
// something else. That heats only the spots that are stuck, so a big board need not be lucky
// everywhere at once.
//
// Blame fades in two parts: the recent one shakes a flaw loose, and the lasting one remembers the
// hard cells. Instead of fading every record, the unit of the stored values shrinks. When that has
// become tiny, a new era begins, in which all earlier blame is forgotten.
class Blame {
 public:
  // What a flawed cell gains, and what share of its blame every cell loses, in a round.
  struct Rate {
    float gain;
    float loss;
  };

  // A cell on the rim gains `rim_factor` times as much.
  Blame(Rate recent, Rate lasting, float rim_factor)
      : recent_{recent}, lasting_{lasting}, rim_factor_(rim_factor) {}

  float Of(const CellRecord& record) const {
    return recent_.Of(record.recent_blame) + lasting_.Of(record.lasting_blame);
  }

  // Sets the unit and the era to what they are after that many rounds, so that the annealers of
  // one draft agree on what its stored values mean.
  void SetRound(int64_t round);

  // Fades all blame, and adds some to each flawed cell of the draft's zone.
  void RunRound(TickDraft& draft);

 private:
  struct Layer {
    Rate rate;
    float unit = 1;
    uint32_t era = 0;

    float Of(StoredBlame blame) const {
      return blame.units * unit * static_cast<float>(blame.era == era);
    }
    void SetRound(int64_t round);
    void Fade();
    void Add(StoredBlame& blame, float factor) const;
  };

  Layer recent_;
  Layer lasting_;
  float rim_factor_;
};

}  // namespace ice
