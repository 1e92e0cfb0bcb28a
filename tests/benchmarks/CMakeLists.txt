add_executable(search_baseline search_baseline.cc)
target_link_libraries(search_baseline PRIVATE ice_board_file absl::flat_hash_set)

find_program(ICE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME bench_test COMMAND ${ICE_SYSTEM_PYTHON} -B -m unittest --verbose bench_test
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(bench_test PROPERTIES
  TIMEOUT 300 ENVIRONMENT ICE_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
