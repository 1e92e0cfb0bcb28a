ice_library(ice_client
  SOURCES client.cc ice_remote.cc remote_run.cc
  LINK ice_checkpoint_flags ice_job ice_settings absl::cleanup)
if(ICE_CLUSTER)
  target_sources(ice_client PRIVATE ice_remote_job.cc)
  target_link_libraries(ice_client PRIVATE ice_job_wire_lite)
else()
  target_sources(ice_client PRIVATE no_ice_remote.cc)
endif()
