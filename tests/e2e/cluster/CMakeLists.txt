ice_test(cluster_e2e_test
  SOURCES chaos_test.cc checkpoint_test.cc client_faults_test.cc daemons_test.cc faults_test.cc
          job_list_test.cc proof_test.cc shortage_test.cc shorten_test.cc tls_test.cc transparency_test.cc
  LINK nlohmann_json::nlohmann_json)
add_dependencies(cluster_e2e_test coordinator ice ice-check ice-remote ipa3 worker)
