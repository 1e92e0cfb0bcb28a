ice_library(ice_prove
  SOURCES hull.cc invariants.cc line.cc parts.cc row_bits.cc
  LINK ice_board absl::statusor)
