ice_library(ice_plan
  SOURCES annealer.cc blame.cc charge_field.cc draft.cc layer_formula.cc sat_planner.cc shorten.cc
          site_grid.cc
  LINK ice_board absl::flat_hash_map ${CADICAL_LIBRARY})
