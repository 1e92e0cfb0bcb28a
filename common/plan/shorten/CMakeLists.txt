ice_library(ice_shorten
  SOURCES shorten.cc
  LINK ice_board absl::flat_hash_map absl::inlined_vector)

ice_library(ice_exchange
  SOURCES exchange.cc move_bound.cc patch_cutter.cc patch_grid.cc
  LINK ice_board ice_prove)
