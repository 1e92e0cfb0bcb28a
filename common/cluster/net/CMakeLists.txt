# What the daemons' logic needs. It uses no library that ThreadSanitizer cannot see into.
ice_library(ice_net_core
  SOURCES admission.cc endpoint.cc headroom.cc lease.cc
  LINK ice_settings)

if(ICE_CLUSTER)
  ice_rpc_library(ice_log SOURCES log.cc LINK ice_base spdlog::spdlog_header_only)
  # Debian has only shared libraries of spdlog and fmt, which the portable programs cannot use.
  target_compile_definitions(ice_log PRIVATE FMT_HEADER_ONLY)

  ice_rpc_library(ice_net
    SOURCES access.cc listener.cc tls_files.cc token_certificate.cc
    LINK ice_log ice_net_core OpenSSL::Crypto)
endif()
