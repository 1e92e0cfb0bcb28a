ice_test(prove_test
  SOURCES hull_test.cc invariants_test.cc line_test.cc origins_test.cc parts_test.cc
          pattern_explorer_test.cc window_choice_test.cc window_prover_test.cc
  LINK ice_explain ice_prove)
