# Run by CPack on a package's files before it packs them.

set(root ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
file(GLOB programs ${root}/bin/ice* ${root}/bin/ipa3)
file(GLOB man_pages ${root}/share/man/man1/*.1)
execute_process(COMMAND strip ${programs} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND gzip -9n ${man_pages} COMMAND_ERROR_IS_FATAL ANY)
