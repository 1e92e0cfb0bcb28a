# ice_library(NAME SOURCES file... [LINK library...])
# A static library whose headers are included by their path from the root.
function(ice_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINK")
  add_library(${name} STATIC ${ARG_SOURCES})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
endfunction()

# ice_rpc_library(NAME SOURCES file... [LINK library...])
# A library that includes gRPC or spdlog. It only passes messages on, and optimising it would double
# the time to compile it.
function(ice_rpc_library name)
  ice_library(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -O0)
endfunction()
