find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# What ThreadSanitizer runs: the tests with the label "threads", which must not need gRPC.
add_custom_target(threads_tests)

# The libraries' headers that nearly every test includes, parsed once for all of them.
file(CONFIGURE OUTPUT test_headers.cc CONTENT "")
add_library(ice_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/test_headers.cc)
set_target_properties(ice_test_headers PROPERTIES UNITY_BUILD OFF)
target_compile_options(ice_test_headers PRIVATE -O0)
target_link_libraries(ice_test_headers PRIVATE absl::statusor GTest::gmock_main)
target_precompile_headers(ice_test_headers PRIVATE
  <algorithm> <filesystem> <functional> <ranges> <thread> <absl/status/statusor.h>
  <absl/strings/str_cat.h> <absl/strings/str_format.h> <absl/time/time.h> <gmock/gmock.h>)

# ice_test(NAME SOURCES file... [LINK library...] [LABELS label...])
# A GoogleTest program. Its own code is not optimised, which halves the time to compile it.
function(ice_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINK;LABELS")
  add_executable(${name} ${ARG_SOURCES})
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} REUSE_FROM ice_test_headers)
  target_link_libraries(${name} PRIVATE ${ARG_LINK} ice_test_support GTest::gmock_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 120 LABELS "${ARG_LABELS}")
  if("threads" IN_LIST ARG_LABELS)
    add_dependencies(threads_tests ${name})
  endif()
endfunction()

add_subdirectory(unit)

if(ICE_CLUSTER)
  add_subdirectory(integration)
endif()

add_subdirectory(e2e)

add_subdirectory(benchmarks)

add_test(NAME packages_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/deploy/packages_test)
