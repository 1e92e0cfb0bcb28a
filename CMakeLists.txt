cmake_minimum_required(VERSION 3.25)
project(ice VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A distributed solver for Bits on Ice and Super Blokus")

option(ICE_TESTS "Build the tests and benchmarks" OFF)
set(ICE_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined or thread")

include(cmake/compiler.cmake)
include(cmake/targets.cmake)

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)

add_subdirectory(common)
add_subdirectory(cli)

if(ICE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
