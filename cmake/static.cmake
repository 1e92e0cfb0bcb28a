# Static linking for single programs. Loading shared libraries takes longer than an easy puzzle.

# Debian's package files name the shared libraries by path. Linking them by -l instead lets a
# program get the archives, by searching this folder first.
set(ICE_ARCHIVE_FOLDER ${PROJECT_BINARY_DIR}/archives)
file(MAKE_DIRECTORY ${ICE_ARCHIVE_FOLDER})

set(ICE_CAN_LINK_STATICALLY OFF)
get_directory_property(imported_targets IMPORTED_TARGETS)
list(FILTER imported_targets INCLUDE REGEX "^absl::")
foreach(library IN LISTS imported_targets)
  get_target_property(type ${library} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    get_target_property(shared ${library} LOCATION)
    string(REGEX REPLACE "\\.so.*" "" stem ${shared})
    if(EXISTS ${stem}.a)
      cmake_path(GET stem FILENAME name)
      file(CREATE_LINK ${stem}.a ${ICE_ARCHIVE_FOLDER}/${name}.a SYMBOLIC)
      set_target_properties(${library} PROPERTIES
        IMPORTED_CONFIGURATIONS "" IMPORTED_LOCATION ${stem}.so IMPORTED_NO_SONAME TRUE)
      set(ICE_CAN_LINK_STATICALLY ON)
    endif()
  endif()
endforeach()

foreach(shared IN LISTS ICE_C_LIBRARIES)
  string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive ${shared})
  cmake_path(GET archive FILENAME name)
  if(EXISTS ${archive})
    file(CREATE_LINK ${archive} ${ICE_ARCHIVE_FOLDER}/${name} SYMBOLIC)
  else()
    set(ICE_CAN_LINK_STATICALLY OFF)
  endif()
endforeach()

# ice_link_statically(PROGRAM [KEEP_LIBC])
# KEEP_LIBC leaves the C library shared, so that valgrind sees the allocations. Sanitizers need
# shared libraries, and so does a system without the archives: there this does nothing.
function(ice_link_statically program)
  if(ICE_SANITIZE OR NOT ICE_CAN_LINK_STATICALLY)
    return()
  endif()
  target_link_options(${program} PRIVATE -L${ICE_ARCHIVE_FOLDER})
  set_target_properties(${program} PROPERTIES SKIP_BUILD_RPATH ON)
  if("KEEP_LIBC" IN_LIST ARGN)
    target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc)
  else()
    target_link_options(${program} PRIVATE -static)
  endif()
endfunction()
