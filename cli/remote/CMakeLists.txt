add_executable(ice-remote ice_verbs.cc main.cc piece_verb.cc)
target_link_libraries(ice-remote PRIVATE ice_coordinator ice_handover)
