ice_library(ice_board
  SOURCES board.cc move.cc move_list.cc pbm.cc pbm_raster.cc random_puzzle.cc rules.cc
  LINK ice_base)
