# The planners that mend flaws.
ice_library(ice_plan
  SOURCES anneal/annealer.cc anneal/blame.cc anneal/charge_field.cc anneal/far_field.cc
          anneal/near_field.cc anneal/regions.cc anneal/shared_draft.cc draft/tick_draft.cc draft/site_grid.cc frame.cc
          route/flaw_costs.cc route/path_finder.cc route/remoteness.cc route/router.cc
          route/terrain.cc route/moment_draft.cc sat/layer_formula.cc sat/sat_planner.cc
  LINK ice_board absl::flat_hash_map absl::inlined_vector ice_cadical)

add_subdirectory(shorten)
