# What the daemons' logic needs. It sees no gRPC, so that ThreadSanitizer can test that logic.
ice_library(ice_rpc_base
  SOURCES admission.cc endpoint.cc headroom.cc lease.cc
  LINK ice_settings)

if(ICE_CLUSTER)
  ice_rpc_library(ice_log SOURCES log.cc LINK ice_base spdlog::spdlog_header_only)
  # Debian has only shared libraries of spdlog and fmt, which the portable programs cannot use.
  target_compile_definitions(ice_log PRIVATE FMT_HEADER_ONLY)

  ice_rpc_library(ice_rpc
    SOURCES access.cc caller.cc convert.cc convert_pieces.cc convert_search.cc daemon.cc
            dialer.cc grpc_setup.cc health.cc job_registry.cc job_stream.cc listener.cc server.cc
            tls_files.cc
    LINK ice_explain ice_job ice_log ice_polyomino ice_proto ice_prove ice_rpc_base
         absl::synchronization gRPC::grpc++_reflection OpenSSL::Crypto)
  if(gRPC_VERSION VERSION_GREATER_EQUAL 1.65)
    target_compile_definitions(ice_rpc PRIVATE ICE_GRPC_LOGS_TO_ABSEIL)
    target_link_libraries(ice_rpc PRIVATE absl::log_globals absl::log_initialize
                          absl::log_sink_registry)
  endif()
endif()
