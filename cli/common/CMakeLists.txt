ice_library(ice_cli
  SOURCES limit_flags.cc progress_line.cc report.cc time_limit.cc
  LINK ice_base ice_command_line)

# On its own, because CLI11 takes longer to compile than all the rest, and gains nothing from -O2.
ice_library(ice_command_line SOURCES command_line.cc LINK ice_base CLI11::CLI11)
target_compile_options(ice_command_line PRIVATE -O0)
