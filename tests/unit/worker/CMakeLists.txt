ice_test(worker_test SOURCES allocation_test.cc cores_test.cc inbox_test.cc lease_test.cc
                             neighbours_test.cc
         LINK ice_worker_core LABELS threads)
