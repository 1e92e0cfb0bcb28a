ice_library(ice_shorten
  SOURCES shorten.cc
  LINK ice_board absl::flat_hash_map absl::inlined_vector)
