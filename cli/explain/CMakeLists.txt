ice_library(ice_explain SOURCES explain.cc LINK ice_board absl::statusor)
