# The planners that mend flaws.
ice_library(ice_plan
  SOURCES anneal/annealer.cc anneal/blame.cc anneal/charge_field.cc anneal/far_field.cc
          anneal/near_field.cc anneal/shared_tick_draft.cc anneal/record_grid.cc anneal/tick_draft.cc
          draft/zones.cc frame.cc route/event_grid.cc route/flaw_costs.cc route/moment_draft.cc
          route/path_finder.cc route/remoteness.cc route/rim_plan.cc route/router.cc
          route/shared_moment_draft.cc route/terrain.cc sat/layer_formula.cc sat/sat_planner.cc
  LINK ice_board absl::flat_hash_map ice_cadical)

add_subdirectory(shorten)
