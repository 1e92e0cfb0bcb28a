ice_library(ice_polyomino
  SOURCES compositions.cc count_by_visiting.cc count_fixed.cc count_without_holes.cc draft.cc
          farm.cc growth.cc job.cc lister.cc piece.cc piece_file.cc printer.cc row_stack.cc seed.cc
          sower.cc
  LINK ice_base absl::cleanup absl::flat_hash_set)
