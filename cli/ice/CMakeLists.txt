add_executable(ice commands.cc generate.cc job.cc main.cc picture_file.cc request.cc status.cc wording.cc)
target_link_libraries(ice PRIVATE ice_command_line ice_job ice_picture ice_search ice_solver)
ice_link_statically(ice)
