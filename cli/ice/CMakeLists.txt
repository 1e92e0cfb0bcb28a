add_executable(ice commands.cc generate.cc job.cc main.cc request.cc wording.cc)
target_link_libraries(ice PRIVATE ice_cli ice_search ice_solver)
ice_link_statically(ice)
