ice_library(ice_polyomino
  SOURCES count/count_by_visiting.cc count/count_fixed.cc count/count_without_holes.cc
          farm/batch_result.cc farm/farm.cc farm/seed.cc farm/seed_splitter.cc
          list/candidate.cc list/growth.cc list/lister.cc list/row_stack.cc
          piece/compositions.cc piece/piece.cc piece/piece_file.cc piece/printer.cc piece/query.cc
  LINK ice_base absl::cleanup absl::flat_hash_set)
