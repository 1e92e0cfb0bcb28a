ice_library(ice_plan
  SOURCES layer_formula.cc sat_planner.cc shorten.cc
  LINK ice_board absl::flat_hash_map ${CADICAL_LIBRARY})
