ice_library(ice_test_support
  SOURCES boards.cc naive_solver.cc scratch_folder.cc
  LINK ice_board)
