ice_library(ice_client
  SOURCES client.cc frame_socket.cc helper.cc packing.cc
  LINK ice_job ice_settings absl::cleanup)
