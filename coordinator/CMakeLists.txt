# The logic, which sees no gRPC.
ice_library(ice_coordinator_core
  SOURCES cluster_search.cc engine_farm.cc fault.cc ledger.cc roster.cc run_job.cc team.cc
  LINK ice_job ice_rpc_base ice_search ice_solver)

if(ICE_CLUSTER)
  ice_rpc_library(ice_coordinator
    SOURCES cluster_client.cc coordinator.cc coordinator_service.cc grpc_epoch.cc grpc_workers.cc
            piece_farm.cc piece_farm_service.cc
    LINK ice_coordinator_core ice_rpc)

  add_executable(coordinator main.cc)
  target_link_libraries(coordinator PRIVATE ice_command_line ice_coordinator)
endif()
