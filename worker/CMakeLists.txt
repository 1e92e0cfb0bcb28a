# The logic, which sees no gRPC.
ice_library(ice_worker_core
  SOURCES allocation.cc cores.cc departure.cc hosted_search.cc inbox.cc neighbours.cc
  LINK ice_net_core ice_search)

if(ICE_CLUSTER)
  ice_rpc_library(ice_worker
    SOURCES host_call.cc membership.cc peer_links.cc piece_grower_service.cc sweeper_service.cc
            worker.cc worker_service.cc
    LINK ice_rpc ice_shortener ice_solver ice_worker_core)

  add_executable(worker main.cc)
  target_link_libraries(worker PRIVATE ice_program ice_worker)
endif()
