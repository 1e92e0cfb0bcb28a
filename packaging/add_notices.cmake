# Run by CPack on a package's files, to add the licence notices of what its programs contain.

set(parts ${CPACK_ICE_CONTAINED_PARTS})
if(NOT CPACK_GENERATOR STREQUAL DEB AND CPACK_ICE_RPC_LIBRARIES)
  file(READ ${CPACK_ICE_RPC_LIBRARIES} flags)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  list(APPEND parts ${flags})
endif()
set(folder ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share/doc/ice/licenses)
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${CMAKE_CURRENT_LIST_DIR}/collect-notices ${folder} ${CPACK_ICE_COMPILER} ${parts})
