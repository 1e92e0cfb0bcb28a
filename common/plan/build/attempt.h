#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/plan/build/detail.h"
#include "common/plan/build/front.h"
#include "common/plan/build/hauler.h"
#include "common/plan/build/mason.h"
#include "common/plan/build/muster.h"
#include "common/plan/build/site.h"
#include "common/plan/build/yard.h"

namespace ice::build {

// One try at bringing the two fronts of a puzzle together, in these steps:
//
//  1. Build the site's walls on the forward front.
//  2. Give the backward front the same rim.
//  3. Haul it into the same position outside the site, and then give it the walls too.
//  4. Free a few of its rows for the printer.
//  5. Bring both fronts to one pile.
//
// Without a site all of the board is outside, and there are only the second and third steps.
class Attempt {
 public:
  // The puzzle and the budget must outlive the attempt.
  Attempt(const Puzzle& puzzle, const std::optional<Site>& site, uint64_t seed,
          MemoryBudget& memory);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  // Does a small piece of work. Do not call it while a detail waits, or once it is stuck.
  Progress Advance();

  // A small puzzle around a flaw that hauls could not mend, if one waits to be solved. The attempt
  // goes on after EndDetail(), with or without a solution.
  const std::optional<Detail>& detail() const { return detail_; }
  void EndDetail(const std::optional<Moves>& solution);

  [[nodiscard]] bool ClaimMemory() { return forward_.ClaimMemory() && backward_.ClaimMemory(); }

  // Call once, when it is done.
  Moves TakeMoves();

  Effort effort() const;
  size_t shifts() const { return forward_.shifts() + backward_.shifts(); }

 private:
  void AddRimSteps();
  void AddWallSteps(const Site& site);
  void AddPrintingSteps(Rectangle area);

  // Adds a step that brings the backward front into line with what `draw` gives when it begins.
  void AddHauling(std::function<std::optional<Blueprint>()> draw);
  Progress Haul();
  Effort EffortOfThisStep() const;

  const Puzzle& puzzle_;
  MemoryBudget& memory_;
  Random random_;
  Front forward_;
  Front backward_;
  std::deque<std::function<Progress()>> steps_;  // Each is called until it is done.

  // What the current step works with.
  Board quarry_;
  std::optional<Mason> mason_;
  std::optional<Muster> muster_;
  std::optional<Hauler> hauler_;
  std::optional<Detail> detail_;
  int details_ = 0;
  Effort effort_of_earlier_steps_ = 0;
};

}  // namespace ice::build
