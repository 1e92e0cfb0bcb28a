ice_library(ice_board
  SOURCES bit_tree.cc board.cc indexed_board.cc move.cc move_list.cc pbm.cc random_puzzle.cc reshape.cc
          rules.cc text_art.cc
  LINK ice_base)

# Apart, so that only the programs that read boards link libpng.
ice_library(ice_board_file
  SOURCES board_file.cc grey_image.cc readers/art_reader.cc readers/grey_collector.cc
          readers/grey_raster.cc readers/ink_sorter.cc readers/netpbm_reader.cc
          readers/pbm_raster.cc readers/png_reader.cc readers/raw_raster.cc readers/readers.cc
  LINK ice_board ice_png)
