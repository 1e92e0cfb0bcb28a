ice_library(ice_program
  SOURCES cluster_options.cc command_line.cc limit_flags.cc nearest_word.cc
          progress_line.cc report.cc start.cc time_limit.cc
  LINK ice_base ice_settings CLI11::CLI11)
