# The logic, which sees no gRPC.
ice_library(ice_coordinator_core
  SOURCES balancer.cc cluster_search.cc fault.cc job_reporter.cc piece_farm.cc puzzle_job.cc roster.cc
          run_job.cc search_hosts.cc team.cc
  LINK ice_job ice_polyomino ice_rpc_base ice_search ice_solver)

if(ICE_CLUSTER)
  ice_rpc_library(ice_coordinator
    SOURCES coordinator.cc grpc_epoch.cc grpc_growers.cc grpc_workers.cc
            job_announcer.cc snapshot_service.cc
    LINK ice_coordinator_core ice_rpc)

  add_executable(coordinator main.cc)
  target_link_libraries(coordinator PRIVATE ice_command_line ice_coordinator)
endif()
