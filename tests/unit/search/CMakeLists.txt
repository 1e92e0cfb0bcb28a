ice_library(ice_search_test_support
  SOURCES fixtures.cc
  LINK ice_search ice_test_support)

ice_test(search_test
  SOURCES estimator_test.cc frontier_test.cc host_test.cc recent_keys_test.cc search_test.cc
          space_test.cc storage_test.cc visited_table_test.cc wire_test.cc
  LINK ice_search_test_support)

ice_test(search_threads_test
  SOURCES threads_test.cc
  LINK ice_search_test_support
  LABELS threads)
