# The target `portable`: the same object files linked with no shared library at all, so that the
# programs run on any Linux of this architecture.

add_custom_target(portable)

# CMake's packages for gRPC and Protobuf name only the shared libraries. pkg-config knows the static
# ones, but can take minutes to list them, so it runs only for this target.
add_custom_target(rpc_libraries)
set(ICE_PORTABLE_FLAGS "")
if(ICE_CLUSTER)
  set(ICE_RPC_LIBRARIES ${CMAKE_CURRENT_BINARY_DIR}/rpc-libraries.txt)
  add_custom_command(TARGET rpc_libraries POST_BUILD VERBATIM
    COMMAND pkg-config --static --libs-only-L --libs-only-l grpc++ protobuf > ${ICE_RPC_LIBRARIES})
  set(ICE_PORTABLE_FLAGS -lgrpc++_reflection -Wl,@${ICE_RPC_LIBRARIES})
endif()

# ice_own_libraries(TARGET RESULT) lists the project's static libraries that TARGET needs.
function(ice_own_libraries target result)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  foreach(library IN LISTS libraries)
    if(NOT library MATCHES "^ice_" OR library IN_LIST ${result})
      continue()
    endif()
    get_target_property(imported ${library} IMPORTED)
    if(NOT imported)
      list(APPEND ${result} ${library})
      ice_own_libraries(${library} ${result})
    endif()
  endforeach()
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

# ice_portable_copy(TARGET NAME) links TARGET again, as portable/NAME in the build folder.
function(ice_portable_copy target name)
  set(own "")
  ice_own_libraries(${target} own)
  list(TRANSFORM own REPLACE ".+" "$<TARGET_FILE:\\0>")
  set(copy ${target}_portable)
  add_executable(${copy} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}> portable_resolver.cc)
  set_target_properties(${copy} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/portable)
  # The linker warns that host names need the C library's plug-ins; see portable_resolver.cc.
  target_link_options(${copy} PRIVATE -static)
  target_link_libraries(${copy} PRIVATE
    -Wl,--start-group ${own} ${ICE_PORTABLE_FLAGS} ${ICE_ARCHIVES} -Wl,--end-group)
  add_dependencies(${copy} ${target} rpc_libraries)
  add_dependencies(portable ${copy})
  install(TARGETS ${copy} RUNTIME COMPONENT portable EXCLUDE_FROM_ALL)
endfunction()
