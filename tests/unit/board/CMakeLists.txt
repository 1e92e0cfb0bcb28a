ice_test(board_test
  SOURCES board_test.cc grey_image_test.cc indexed_board_test.cc move_list_test.cc netpbm_test.cc
          png_test.cc random_puzzle_test.cc reshape_test.cc rules_test.cc text_art_test.cc
  LINK ice_board_file)
