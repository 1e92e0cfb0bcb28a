# Servers and clients in one process, over real gRPC on loopback.
ice_test(cluster_test SOURCES access_test.cc cluster_fixture.cc fault_test.cc jobs_test.cc placement_test.cc
         LINK ice_cluster_client ice_worker)

add_subdirectory(pieces)

# gRPC brings flags that the shared headers were not compiled with.
set_target_properties(cluster_test piece_cluster_test PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
