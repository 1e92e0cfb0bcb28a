# The logic, which sees no gRPC.
ice_library(ice_coordinator_core
  SOURCES job_reporter.cc part_tasks.cc pieces/divided_sweep.cc pieces/piece_farm.cc
          pieces/state_shares.cc puzzle_job.cc roster.cc run_job.cc search/balancer.cc
          search/cluster_search.cc search/fault.cc search/search_hosts.cc shorten_job.cc team.cc
  LINK ice_check_verdict ice_exchange ice_job ice_net_core ice_polyomino ice_search ice_solver)

if(ICE_CLUSTER)
  ice_rpc_library(ice_coordinator
    SOURCES coordinator.cc rpc/grpc_epoch.cc rpc/grpc_growers.cc rpc/grpc_sweep_call.cc
            rpc/grpc_workers.cc rpc/job_announcer.cc
    LINK ice_coordinator_core ice_rpc)

  add_executable(coordinator main.cc)
  target_link_libraries(coordinator PRIVATE ice_program ice_coordinator)
endif()
