ice_test(plan_test SOURCES shorten_test.cc LINK ice_plan)
