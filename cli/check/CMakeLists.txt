add_executable(ice-check main.cc)
target_link_libraries(ice-check PRIVATE ice_board_file ice_check ice_program)
ice_link_statically(ice-check)
