ice_test(handover_test SOURCES handover_test.cc LINK ice_job)
