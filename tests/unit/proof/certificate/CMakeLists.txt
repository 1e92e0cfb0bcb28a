ice_test(certificate_test
  SOURCES certificate_test.cc conditions_test.cc forgery_test.cc helpers.cc
  LINK ice_certificate ice_check ice_explain ice_solver)
