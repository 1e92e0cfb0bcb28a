ice_test(solver_test SOURCES oracle_test.cc parts_test.cc solver_test.cc standings_test.cc
  LINK ice_explain ice_solver LABELS threads)
