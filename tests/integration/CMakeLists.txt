# Servers and clients in one process, over real gRPC on loopback.
ice_test(cluster_test SOURCES access_test.cc cluster_fixture.cc fault_test.cc jobs_test.cc placement_test.cc
         LINK ice_cluster_client ice_worker)

add_subdirectory(pieces)
