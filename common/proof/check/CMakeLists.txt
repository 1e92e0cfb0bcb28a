# The checker trusts no engine and no prover, so it links none.
ice_library(ice_check
  SOURCES check.cc hull.cc invariants.cc lines.cc positions.cc region.cc window.cc
  LINK ice_board ice_zstd absl::flat_hash_map absl::flat_hash_set absl::inlined_vector)
