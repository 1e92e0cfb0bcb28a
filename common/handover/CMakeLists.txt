ice_library(ice_handover
  SOURCES frame_socket.cc hand_over.cc packing.cc
  LINK ice_settings absl::cleanup)

ice_library(ice_job SOURCES job.cc race.cc LINK ice_board ice_handover)
