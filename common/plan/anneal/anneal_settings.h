#pragma once

#include <array>

#include "common/plan/anneal/blame.h"
#include "common/plan/anneal/charge_field.h"

namespace ice {

// How often each kind of proposal is made. All are probabilities. They trade against the slide
// cost: a draft fills up with slides when adding one is proposed more often than dropping one.
struct ProposalOdds {
  float stray = 0.04F;     // Work on a cell near the flaw, such as a blocker's.
  float revise = 0.54F;    // Change a slide of that cell, rather than add one.
  float drop = 0.24F;      // The change is to remove it.
  float turn = 0.35F;      // The changed slide takes a random direction.
  float keep_tick = 0.5F;  // The changed slide keeps its tick.
  float wish = 0.12F;      // Stop where there is no blocker yet, and leave that as a flaw.
  float invent = 0.34F;    // Fetch a bit from a cell that has none yet, and leave that as a flaw.
};

// The energy of a draft, and how it is explored. Energies are in one arbitrary unit.
struct AnnealSettings {
  // Constant. Higher leaves dead ends sooner, and keeps more flaws alive.
  float temperature = 0.21F;

  // Each slide. Too low fills the draft with idle slides; too high forbids scaffolding.
  float slide_cost = 0.24F;

  // Each flaw, before its blame.
  float flaw_cost = 0.74F;

  // Added for a late surplus or an early shortage, and taken off for the reverse. Together those
  // two are a borrowed bit, which makes everything else look easy and is the last flaw to go. Too
  // high traps the last holes of a solid picture at the end of time, where no slide can reach them.
  float borrowing_cost = 1.25F;

  // Lines matter on sparse boards, and distance on crowded ones.
  ChargeField::Strengths attraction = {.nearby = 0.34F, .afar = 0.1F, .in_line = 0.35F};

  // A round of blame comes after this many proposals per flawed cell.
  int proposals_per_round = 12;
  Blame::Rate recent_blame = {0.028F, 0.011F};
  Blame::Rate lasting_blame = {0.0018F, 0.0002F};

  // The rim, which is the outermost rows and columns, gets no bit from inside. So its flaws take
  // long detours to mend, and are the ones that stay. More heat there slows down pictures.
  float rim_heat = 0;   // Added to the temperature of an edit within the rim.
  float rim_blame = 1;  // Multiplies the blame that its cells gain.

  // Proposals for each cell that differs, after which a fresh start is the better bet. Less frees a
  // stuck draft sooner, and throws away more drafts that were nearly done.
  int patience = 30'000;

  ProposalOdds odds = {};
};

// For sparse boards, and for crowded ones and pictures.
inline constexpr std::array<AnnealSettings, 2> kAnnealStyles = {{
    {},
    {.temperature = 0.225F,
     .slide_cost = 0.22F,
     .flaw_cost = 0.9F,
     .borrowing_cost = 0.6F,
     .attraction = {.nearby = 0.48F, .afar = 0.25F, .in_line = 0.11F},
     .proposals_per_round = 21,
     .recent_blame = {0.025F, 0.01F},
     .lasting_blame = {0.0008F, 0.0003F},
     .rim_heat = 0.3F,
     .rim_blame = 2,
     .patience = 8'000,
     .odds = {.stray = 0.07F, .revise = 0.53F, .drop = 0.28F, .turn = 0.33F, .keep_tick = 0.43F}},
}};

}  // namespace ice
