ice_library(ice_generate SOURCES near_miss.cc walk.cc LINK ice_board ice_prove ice_solver)
