ice_rpc_library(ice_cluster_client
  SOURCES cluster_client.cc pool.cc
  LINK ice_coordinator nlohmann_json::nlohmann_json)

add_executable(ice-remote main.cc)
target_link_libraries(ice-remote PRIVATE ice_cluster_client ice_program)
target_compile_options(ice-remote PRIVATE -O0)
