ice_library(ice_picture SOURCES picture.cc svg.cc LINK ice_board ice_explain)
