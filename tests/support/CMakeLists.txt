ice_library(ice_test_support
  SOURCES boards.cc daemons.cc search_cases.cc
          naive_pieces.cc naive_origins.cc naive_solver.cc process.cc scratch_folder.cc
  LINK ice_board_file ice_prove)
target_compile_definitions(ice_test_support PRIVATE
  ICE_PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" ICE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
