# ice_fuzzer(NAME SOURCES file... [LINK library...])
# A libFuzzer program, which starts from the files in seeds/NAME.
add_custom_target(fuzzers)
function(ice_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINK")
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
  add_dependencies(fuzzers ${name})
endfunction()

ice_fuzzer(move_list_fuzzer SOURCES move_list_fuzzer.cc LINK ice_board)
ice_fuzzer(pbm_fuzzer SOURCES pbm_fuzzer.cc LINK ice_board)
