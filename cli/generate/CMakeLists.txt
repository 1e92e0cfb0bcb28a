ice_library(ice_generate SOURCES near_miss.cc side_trap.cc walk.cc LINK ice_board ice_prove ice_solver)
