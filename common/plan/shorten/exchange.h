#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/plan/shorten/patch.h"
#include "common/plan/shorten/patch_grid.h"

namespace ice {

// Makes a patch shorter by *exchanges*: a few slides go, and others that do the same work come.
//
// An exchange begins by removing a random slide, which leaves a surplus where the bit was and a
// shortage where it went. A depth-first search then mends one flaw at a time, by adding a slide or
// removing another, until none is left. As in Lin and Kernighan's method for tours, it follows only
// chains of edits that never fall far behind: an exchange that gains can be begun at a slide from
// which it is ahead all the way.
//
// An exchange that gains is made at once. Otherwise one that changes nothing in number, or now and
// then one that loses, is made at random, so that the patch keeps changing. Between exchanges it is
// always legal. Not thread-safe.
class Exchanger {
 public:
  Exchanger(const Patch& patch, uint64_t seed);

  // Works for about `effort`. `heat` is the chance that an exchange may make the patch one slide
  // longer.
  void Advance(Effort effort, float heat);

  Effort effort() const;
  size_t bytes() const { return grid_.bytes(); }
  Slides slides() const { return grid_.ToSlides(); }

 private:
  using Place = PatchGrid::Place;
  using PlacedSlide = PatchGrid::PlacedSlide;

  struct Edit {
    PlacedSlide slide;
    bool adds = false;
  };

  // The cells that have flaws, the most recently edited last.
  struct Flaws {
    static constexpr int kMost = 4;

    std::array<Place, kMost> places = {};
    int cells = 0;
    int count = 0;
  };

  // Lets the search skip a flaw that this exchange has already reached with as great a lead.
  struct Visit {
    uint32_t exchange = 0;
    uint32_t flaw = 0;
    int lead = 0;
  };
  static constexpr int kVisitBits = 10;

  void TryExchange(float heat);
  bool Follow(const Edit& edit, const Flaws& before, int saved);
  bool Mend(const Flaws& flaws, int saved);
  bool FindFlaws(const PlacedSlide& edited, const Flaws& before, Flaws& after);
  bool Conclude(int saved);
  bool IsNewVisit(Place place, int tick, int lead);

  void ListDepartures(Place from, Ticks pause, bool must_cancel);
  void ListArrivals(Place to, Ticks pause, bool must_cancel);
  void ListAtEachPause(PlacedSlide slide, const CellHistory& far_end, Ticks ticks);
  int AnyTickOf(Ticks ticks);

  void Make(const Edit& edit, bool pinned);

  QuickRandom random_;
  PatchGrid grid_;
  int64_t cells_visited_ = 0;
  uint32_t exchanges_ = 0;
  std::array<Visit, 1 << kVisitBits> visits_ = {};

  // The bounds of the exchange under way. They vary, since no one setting finds everything.
  int slack_ = 0;  // How many slides a chain may be behind.
  int max_flaws_ = 0;
  int max_edits_ = 0;
  int edits_to_try_ = 0;
  int least_saved_ = 0;
  bool surplus_first_ = false;

  std::vector<Edit> chain_;
  std::vector<Edit> candidates_;  // A stack, with the untried edits for each link of the chain.
  std::vector<Edit> chosen_;      // A random one of the chains that have left no flaw.
  float total_weight_ = 0;        // Of those chains.
};

}  // namespace ice
