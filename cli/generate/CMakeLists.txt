ice_library(ice_generate SOURCES line_trap.cc near_miss.cc walk.cc LINK ice_board ice_prove ice_solver)
