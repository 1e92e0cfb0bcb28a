ice_test(plan_test
  SOURCES charge_field_test.cc draft_test.cc planners_test.cc shorten_test.cc timeline_test.cc
  LINK ice_plan ice_prove)
