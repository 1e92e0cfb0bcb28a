ice_test(plan_test
  SOURCES annealer_test.cc charge_field_test.cc draft_test.cc regions_test.cc router_test.cc
          sat_planner_test.cc shorten_test.cc timeline_test.cc timetable_test.cc
  LINK ice_plan ice_prove ice_shorten
  LABELS threads)
