ice_test(client_test SOURCES client_test.cc packing_test.cc LINK ice_client LABELS threads)
