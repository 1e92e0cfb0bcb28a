# What the daemons' logic needs. It sees no gRPC, so that ThreadSanitizer can test that logic.
ice_library(ice_rpc_base
  SOURCES admission.cc endpoint.cc waiting.cc
  LINK ice_settings)

if(ICE_CLUSTER)
  ice_rpc_library(ice_log SOURCES log.cc LINK ice_base spdlog::spdlog_header_only)
  # Debian has only shared libraries of spdlog and fmt, which the portable programs cannot use.
  target_compile_definitions(ice_log PRIVATE FMT_HEADER_ONLY)

  ice_rpc_library(ice_rpc
    SOURCES access.cc convert.cc convert_pieces.cc convert_search.cc daemon.cc dialer.cc
            grpc_setup.cc job_stream.cc server.cc
    LINK ice_job ice_log ice_polyomino ice_proto ice_rpc_base absl::synchronization
         gRPC::grpc++_reflection)
endif()
