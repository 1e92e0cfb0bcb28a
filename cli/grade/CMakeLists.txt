ice_library(ice_grade SOURCES grade.cc LINK ice_base nlohmann_json::nlohmann_json)
