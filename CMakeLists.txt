cmake_minimum_required(VERSION 3.25)
project(ice VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A distributed solver for Bits on Ice and Super Blokus")

option(ICE_TESTS "Build the tests and benchmarks" OFF)
set(ICE_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined or thread")
option(ICE_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(ICE_WITH_CLUSTER "Build the daemons and ice-remote if gRPC and spdlog are installed" ON)
option(ICE_WITH_GUI "Build ice-gui if cpp-httplib is installed" ON)
set(ICE_STAGE "" CACHE STRING "The stage, 1 to 4, that `ipa3 ARGUMENT` runs")

include(cmake/compiler.cmake)
include(cmake/packages.cmake)
include(cmake/static.cmake)
include(cmake/targets.cmake)

add_subdirectory(common)
add_subdirectory(cli)

if(ICE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ICE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(NOT ICE_SANITIZE)
  add_subdirectory(packaging)
endif()
