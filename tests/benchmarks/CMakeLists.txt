add_executable(search_baseline search_baseline.cc)
target_link_libraries(search_baseline PRIVATE ice_board absl::flat_hash_set)
