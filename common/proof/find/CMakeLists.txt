ice_library(ice_prove
  SOURCES hull.cc invariants.cc line.cc origins.cc parts.cc pattern_explorer.cc region_prover.cc
          regions.cc row_bits.cc slide_closure.cc table_shelf.cc trim.cc usable_slides.cc
          window_choice.cc window_prover.cc witness_text.cc
  LINK ice_board absl::flat_hash_map absl::statusor)
