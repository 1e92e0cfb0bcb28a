ice_test(board_test SOURCES board_test.cc rules_test.cc LINK ice_board)
