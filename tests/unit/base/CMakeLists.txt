ice_test(base_test SOURCES byte_size_test.cc limits_test.cc machine_test.cc task_queue_test.cc waiting_test.cc whole_file_test.cc
         LINK ice_base)
