ice_test(board_test
  SOURCES board_test.cc move_list_test.cc pbm_test.cc random_puzzle_test.cc rules_test.cc
  LINK ice_board)
