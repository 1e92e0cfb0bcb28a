ice_library(ice_plan
  SOURCES anneal/annealer.cc anneal/blame.cc anneal/charge_field.cc draft/draft.cc
          draft/site_grid.cc sat/layer_formula.cc sat/sat_planner.cc shorten.cc
  LINK ice_board absl::flat_hash_map ice_cadical)
