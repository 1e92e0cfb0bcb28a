ice_library(ice_cli
  SOURCES command_line.cc limit_flags.cc progress_line.cc report.cc time_limit.cc
  LINK ice_base CLI11::CLI11)
