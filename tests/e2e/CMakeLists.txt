ice_test(ice_e2e_test SOURCES ice_commands_test.cc ice_limits_test.cc ice_solve_test.cc)
add_dependencies(ice_e2e_test ice)
