# What `cmake --install` installs, and the two packages made of it. The components are:
#
#   programs   every program, as built
#   portable   fully static copies of them, for the tarball only
#   links      the daemons' short names, which the .deb leaves out: Debian has another `worker`
#   manual     man pages, Bash completion, docs, examples and the Slurm script
#   service    the systemd unit

include(GNUInstallDirs)
include(portable.cmake)

# ice_install_program(TARGET NAME [SHARED_ONLY])
# Installs a program as NAME, with its man page, unless it was left out of the build.
function(ice_install_program target name)
  if(NOT TARGET ${target})
    return()
  endif()
  install(PROGRAMS $<TARGET_FILE:${target}> TYPE BIN RENAME ${name} COMPONENT programs)

  set(template ${CMAKE_CURRENT_SOURCE_DIR}/man/${name}.1.in)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/man/make-page)
  add_custom_command(OUTPUT ${name}.1 DEPENDS ${target} ${template} ${script}
    COMMAND ${script} $<TARGET_FILE:${target}> ${template} ${name}.1 ${PROJECT_VERSION})
  add_custom_target(${name}_man_page ALL DEPENDS ${name}.1)
  set(man_folder ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 DESTINATION ${man_folder} COMPONENT manual)

  if(NOT name STREQUAL target)
    file(CREATE_LINK ${name} ${CMAKE_CURRENT_BINARY_DIR}/${target} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${target} TYPE BIN COMPONENT links)
  endif()
  if(NOT "SHARED_ONLY" IN_LIST ARGN)
    ice_portable_copy(${target} ${name})
  endif()
endfunction()

ice_install_program(ice ice)
ice_install_program(ice-check ice-check)
ice_install_program(ipa3 ipa3)
ice_install_program(ice-gui ice-gui SHARED_ONLY)  # Debian has no static cpp-httplib.
ice_install_program(ice-remote ice-remote)
ice_install_program(worker ice-worker)
ice_install_program(coordinator ice-coordinator)
if(ICE_CLUSTER)
  install(FILES ice-worker.service DESTINATION lib/systemd/system COMPONENT service)
endif()

install(FILES ../README.md TYPE DOC COMPONENT manual OPTIONAL)
install(DIRECTORY ../docs ../examples TYPE DOC COMPONENT manual)
# Bash loads a completion by the program's name.
foreach(program ice ice-check ice-coordinator ice-gui ice-worker ipa3)
  install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME ${program} COMPONENT manual)
endforeach()
install(PROGRAMS ../slurm/ice.sbatch DESTINATION ${CMAKE_INSTALL_DATADIR}/ice COMPONENT manual)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME ice-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The ice project")
set(CPACK_PACKAGE_DESCRIPTION
  "ice finds moves that slide the bits of one bitmap into another, or proves\n"
  "that none exist. ipa3 lists and counts polyominoes. Both spread hard jobs\n"
  "over the machines that run ice-worker.")
list(JOIN CPACK_PACKAGE_DESCRIPTION "" CPACK_PACKAGE_DESCRIPTION)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/package_contents.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/shrink_package.cmake
                            ${CMAKE_CURRENT_SOURCE_DIR}/add_notices.cmake)
set(CPACK_ICE_COMPILER ${CMAKE_CXX_COMPILER})
set(CPACK_ICE_RPC_LIBRARIES ${ICE_RPC_LIBRARIES})
# The archives, and a file of each library that is compiled in from its headers.
set(CPACK_ICE_CONTAINED_PARTS -lc -lgcc -lstdc++ ${ICE_ARCHIVES} ${CLI11_CONFIG}
    ${nlohmann_json_CONFIG})
if(ICE_CLUSTER)
  list(APPEND CPACK_ICE_CONTAINED_PARTS ${spdlog_CONFIG} ${fmt_DIR}/fmt-config.cmake)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/postinst
                                       ${CMAKE_CURRENT_SOURCE_DIR}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
