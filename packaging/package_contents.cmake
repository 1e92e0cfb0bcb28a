# Run by CPack for each kind of package, to choose the components that go into it.

if(CPACK_GENERATOR STREQUAL DEB)
  set(components programs manual service)
else()
  set(components portable links manual)
endif()

list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
set(CPACK_INSTALL_CMAKE_PROJECTS "")
foreach(component IN LISTS components)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} ice ${component} /)
endforeach()
