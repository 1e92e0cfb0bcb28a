ice_test(coordinator_test
  SOURCES balancer_test.cc divided_sweep_test.cc job_reporter_test.cc piece_farm_test.cc
          prover_leash_test.cc roster_test.cc run_job_test.cc team_test.cc
  LINK ice_coordinator_core ice_worker_core LABELS threads)
