#pragma once

namespace ice {

// The energy of a router's draft, and how it is explored. A flaw costs 1 before all additions.
struct RouteSettings {
  // Constant. Higher leaves dead ends sooner, and keeps more flaws alive.
  float temperature = 0.19F;

  // Each slide. Too low fills the draft with idle slides; too high forbids scaffolding.
  float slide_cost = 0.125F;

  // Times a cell's Remoteness, raised to the power. This is the slope down which a shortage builds
  // its scaffolding back to the start. Too steep, and no blocker is ever wished for on open ice.
  float shortage_remoteness = 1.35F;
  float surplus_remoteness = 0.19F;
  float remoteness_power = 1.25F;

  // A shortage counts as at least this remote. On a cell of the start it would otherwise look
  // nearly free, though the bit there has gone, and the last flaws would settle on such cells.
  float least_shortage_remoteness = 0.8F;

  // For a shortage at the very start or a surplus at the very end, less in between. Together those
  // two are a borrowed bit, which makes everything else look easy and is the last flaw to go.
  float early_shortage_cost = 1.9F;
  float late_surplus_cost = 1.55F;

  // Added for a shortage in a line of the rim that has a plan; see PlanRim. Such a shortage is easy
  // to make and very hard to mend.
  float rim_shortage_cost = 2;

  // What a cell's flaws cost more after each try at one, and what share of that fades while every
  // flaw is tried once. Heats only the spots that are stuck.
  float blame_gain = 0.2F;
  float blame_loss = 0.025F;

  // A surplus can slide anywhere, so its searches are dear, and a shortage's search often finds it
  // anyway. So it is passed over at these odds, and gets only this share of the nodes.
  float surplus_skip_odds = 0.35F;
  float surplus_node_share = 0.8F;

  // A flaw that blame cannot dislodge is held by the slides around it. So once in this many tries
  // at a cell, which must divide 256, all slides that begin or end near it are ripped up.
  int tries_per_clearing = 128;
  int largest_clearing_radius = 12;

  // How a try begins: with a path that makes no flaw, or else by ripping up a slide at the flaw.
  float clean_odds = 0.15F;
  float rip_odds = 0.45F;

  // A hopeful try takes wished-for blockers to be this cheap, in the hope of curing their flaws.
  float hope_odds = 0.11F;
  float hopeful_wish = 0.2F;

  // Wishes on bare ice seldom come true, so only these shares of them are looked at: for a blocker
  // next to a cell that ever has a bit, for any other blocker, and for an origin.
  float near_wish_odds = 0.28F;
  float far_wish_odds = 0.016F;
  float launch_wish_odds = 0.24F;
  float far_origin_odds = 0.046F;

  // The nodes that a path's search may settle. Every second try at a cell doubles that, every
  // fourth doubles it again, and so on up to the factor. A clean path also gets a share of the
  // cells per flaw, since few flaws lie far apart.
  int nodes = 28;
  int clean_nodes = 18;
  float clean_nodes_per_cell = 0.027F;
  float follow_up_nodes_per_cell = 0.005F;  // That share, for the flaws that a try has just made.
  int largest_node_factor = 32;

  // With no more flaws than this, a clean search heads for the nearest counterpart. A step toward
  // it makes up for this many slides.
  int most_flaws_to_aim = 100;
  float aim = 1;

  // Any other search leans toward the nearest counterpart too, with no more flaws than this: in the
  // order of its nodes, and in where it leaves the flaw. Without that, the last flaws of a strip
  // would meet only by chance. Both are per cell of distance, times the square of the board's
  // density: where slides are long, distance says little.
  int most_flaws_to_lean = 300;
  float search_lean = 0.22F;
  float drift_lean = 0.55F;

  float noise = 0.6F;        // Of the slide cost, added to each step so that paths vary.
  float slack = 0.76F;       // A search ends this far above the best path that it has.
  float drift_heat = 0.13F;  // Randomises where a flaw is left when it cannot be cured.

  // Before each try, this many slides around the flaw move to a random moment between their
  // neighbours. That changes which blockers coincide, at no cost in energy. Each shares a cell with
  // the one before, except that at `retiming_jump_odds` it is taken from any cell within
  // `retiming_jump` of the flaw.
  int retimings = 8;
  float retiming_jump_odds = 0.17F;
  int retiming_jump = 13;

  // The effort between two respacings, as a multiple of what one takes.
  float respacing_interval = 20;

  // Effort for each cell that differs, after which a draft that has stalled is given up for a fresh
  // one. Less frees a stuck draft sooner, and throws away more drafts that were nearly done.
  int patience = 300;

  // Whether it begins with a plan for each long line of the rim, which may move any bit there.
  bool plans_rim = true;
};

// For a bare board. Slides are long there, so retiming one or searching far is dear, and the last
// shortage is mended sooner if its surplus keeps moving.
inline constexpr RouteSettings kBareSettings = {.temperature = 0.28F,
                                                .shortage_remoteness = 1,
                                                .blame_gain = 0.28F,
                                                .surplus_skip_odds = 0.3F,
                                                .surplus_node_share = 1,
                                                .far_wish_odds = 0.008F,
                                                .clean_nodes_per_cell = 0.005F,
                                                .largest_node_factor = 16,
                                                .retimings = 3,
                                                .respacing_interval = 14};

// For when most bits are held still: paths are long, and cheap to look for.
inline constexpr RouteSettings kJourneySettings = {.clean_odds = 0.3F,
                                                   .clean_nodes_per_cell = 2,
                                                   .follow_up_nodes_per_cell = 2,
                                                   .retimings = 1,
                                                   .patience = 20'000,
                                                   .plans_rim = false};

}  // namespace ice
