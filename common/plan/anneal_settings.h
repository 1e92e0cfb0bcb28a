#pragma once

#include <array>

#include "common/plan/blame.h"

namespace ice {

// How often each kind of proposal is made. All are probabilities.
struct ProposalOdds {
  float stray = 0.17F;  // Work on a cell near the flaw, such as a blocker's, not on the flaw's own.
  float revise = 0.55F;    // Change a slide of that cell, rather than add one.
  float drop = 0.27F;      // The change is to remove it.
  float turn = 0.45F;      // The changed slide takes a random direction.
  float keep_tick = 0.3F;  // The changed slide keeps its tick.
  float wish = 0.1F;       // Stop where there is no blocker yet, and leave that as a flaw.
  float invent = 0.3F;     // Fetch a bit from a cell that has none yet, and leave that as a flaw.
};

// The energy of a draft, and how it is explored. Energies are in one arbitrary unit.
struct AnnealSettings {
  // Constant. Higher leaves dead ends sooner, and keeps more flaws alive.
  float temperature = 0.24F;

  // Each slide. Too low fills the draft with idle slides; too high forbids scaffolding.
  float slide_cost = 0.23F;

  // Each flaw, before its blame.
  float flaw_cost = 0.74F;

  // Added for a late surplus or an early shortage, and taken off for the reverse. Together those
  // two are a borrowed bit, which makes everything else look easy and is the last flaw to go.
  float borrowing_cost = 0;

  // See ChargeField.
  float nearby_attraction = 0.54F;
  float line_attraction = 0.14F;

  // A round of blame comes after this many proposals per flawed cell.
  int proposals_per_round = 48;
  Blame::Rate recent_blame = {0.054F, 0.014F};
  Blame::Rate lasting_blame = {0.001F, 0.0004F};

  ProposalOdds odds = {};
};

// For ends that moves made, and for pictures.
inline constexpr std::array<AnnealSettings, 2> kAnnealStyles = {{
    {},
    {.temperature = 0.225F,
     .slide_cost = 0.22F,
     .flaw_cost = 0.9F,
     .borrowing_cost = 1.4F,
     .nearby_attraction = 0.48F,
     .line_attraction = 0.11F,
     .proposals_per_round = 21,
     .recent_blame = {0.025F, 0.01F},
     .lasting_blame = {0.0008F, 0.0003F},
     .odds = {.stray = 0.07F, .revise = 0.53F, .drop = 0.28F, .turn = 0.33F, .keep_tick = 0.43F}},
}};

}  // namespace ice
