ice_library(ice_certificate
  SOURCES certificate.cc position_list.cc position_writer.cc
  LINK ice_prove ice_zstd)
