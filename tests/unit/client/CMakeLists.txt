ice_test(client_test SOURCES client_test.cc LINK ice_client ice_search LABELS threads)

if(ICE_CLUSTER)
  ice_test(job_call_test SOURCES job_call_test.cc socket_end_test.cc
           LINK ice_check_verdict ice_job_wire_lite LABELS threads)
endif()
