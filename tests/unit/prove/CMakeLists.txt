ice_test(prove_test
  SOURCES hull_test.cc invariants_test.cc line_test.cc origins_test.cc parts_test.cc
          pattern_explorer_test.cc window_choice_test.cc window_prover_test.cc
  LINK ice_prove)

add_executable(check_origins check_origins.cc)
target_link_libraries(check_origins PRIVATE ice_test_support)
set_target_properties(check_origins PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
