if(ICE_CLUSTER)
  ice_rpc_library(ice_rpc
    SOURCES caller.cc convert.cc convert_search.cc convert_sweeps.cc daemon.cc dialer.cc
            grpc_setup.cc health.cc job_registry.cc server.cc
    LINK ice_job_wire ice_net absl::synchronization
         gRPC::grpc++_reflection)
  if(gRPC_VERSION VERSION_GREATER_EQUAL 1.65)
    target_compile_definitions(ice_rpc PRIVATE ICE_GRPC_LOGS_TO_ABSEIL)
    target_link_libraries(ice_rpc PRIVATE absl::log_globals absl::log_initialize
                          absl::log_sink_registry)
  endif()
endif()
