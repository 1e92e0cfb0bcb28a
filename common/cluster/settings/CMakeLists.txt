ice_library(ice_settings
  SOURCES address.cc cluster_settings.cc settings_file.cc token.cc
  LINK ice_base)
