ice_library(ice_board
  SOURCES board.cc move.cc rules.cc
  LINK ice_base)
