ice_test(plan_test
  SOURCES annealer_test.cc charge_field_test.cc moment_draft_test.cc zones_test.cc
          rim_plan_test.cc router_test.cc sat_planner_test.cc shorten_test.cc tick_draft_test.cc
          timeline_test.cc
  LINK ice_plan ice_prove ice_shorten
  LABELS threads)
