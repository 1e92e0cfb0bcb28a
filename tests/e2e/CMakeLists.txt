ice_test(ice_e2e_test SOURCES ice_commands_test.cc ice_limits_test.cc ice_making_test.cc
         ice_proof_test.cc ice_show_test.cc ice_solve_test.cc ice_svg_test.cc)
add_dependencies(ice_e2e_test ice ice-check ipa3)

ice_test(ipa3_e2e_test SOURCES ipa3_test.cc ipa3_verify_test.cc)
add_dependencies(ipa3_e2e_test ipa3)
target_compile_definitions(ipa3_e2e_test PRIVATE ICE_STAGE="${ICE_STAGE}")
if(ICE_CLUSTER)
  target_sources(ipa3_e2e_test PRIVATE ipa3_cluster_test.cc)
  add_dependencies(ipa3_e2e_test coordinator ice-remote worker)
endif()

if(ICE_CLUSTER)
  add_subdirectory(cluster)
endif()

if(ICE_GUI)
  add_subdirectory(gui)
endif()

ice_test(files_e2e_test SOURCES generate_test.cc safe_files_test.cc shorten_test.cc stored_files_test.cc LINK ice_search)
add_dependencies(files_e2e_test ice ice-check ipa3)
