ice_library(ice_plan
  SOURCES shorten.cc
  LINK ice_board absl::flat_hash_map)
