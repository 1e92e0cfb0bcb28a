#pragma once

namespace ice {

// The energy of a router's draft, and how it is explored. A flaw costs 1 before all additions.
struct RouteSettings {
  // Constant. Higher leaves dead ends sooner, and keeps more flaws alive.
  float temperature = 0.24F;

  // Each slide. Too low fills the draft with idle slides; too high forbids scaffolding.
  float slide_cost = 0.107F;

  // Times a cell's Remoteness, raised to the power. This is the slope down which a shortage builds
  // its scaffolding back to the start. Too steep, and no blocker is ever wished for on open ice.
  float shortage_remoteness = 1.16F;
  float surplus_remoteness = 0.19F;
  float remoteness_power = 0.88F;

  // For a shortage at the very start or a surplus at the very end, less in between. Together those
  // two are a borrowed bit, which makes everything else look easy and is the last flaw to go.
  float early_shortage_cost = 2.05F;
  float late_surplus_cost = 1.43F;

  // What a cell's flaws cost more after each try at one, and what share of that fades while every
  // flaw is tried once. Heats only the spots that are stuck.
  float blame_gain = 0.2F;
  float blame_loss = 0.019F;

  // How a try begins: with a path that makes no flaw, or else by ripping up a slide at the flaw.
  float clean_odds = 0.18F;
  float rip_odds = 0.38F;

  // A hopeful try takes wished-for blockers to be this cheap, in the hope of curing their flaws.
  float hope_odds = 0.15F;
  float hopeful_wish = 0.2F;

  // Wishes on bare ice seldom come true, so only these shares of them are looked at: for a blocker
  // next to a cell that ever has a bit, for any other blocker, and for an origin.
  float near_wish_odds = 0.3F;
  float far_wish_odds = 0.015F;
  float launch_wish_odds = 0.37F;
  float far_origin_odds = 0.04F;

  // The nodes that a path's search may settle. Every second try at a cell doubles that, every
  // fourth doubles it again, and so on up to the factor. A clean path also gets a share of the
  // cells per flaw, since few flaws lie far apart.
  int nodes = 22;
  int clean_nodes = 18;
  float clean_nodes_per_cell = 0.05F;
  int largest_node_factor = 32;

  // With no more flaws than this, a clean search heads for the nearest counterpart. A step toward
  // it makes up for this many slides.
  int most_flaws_to_aim = 100;
  float aim = 1;

  float noise = 0.6F;        // Of the slide cost, added to each step so that paths vary.
  float slack = 0.76F;       // A search ends this far above the best path that it has.
  float drift_heat = 0.12F;  // Randomises where a flaw is left when it cannot be cured.

  // Slides moved to a random moment between their neighbours, for each try. That changes which
  // blockers coincide, at no cost in energy.
  int retimings = 8;

  // Effort for each cell that differs, after which a fresh start is the better bet.
  int patience = 20'000;

  // Whether an annealer's draft is of use to it.
  bool adopts_sketches = true;
};

// For when most bits are held still: paths are long, and cheap to look for.
inline constexpr RouteSettings kJourneySettings = {
    .clean_odds = 0.3F, .clean_nodes_per_cell = 2, .retimings = 1, .adopts_sketches = false};

}  // namespace ice
