# Static linking for single programs. Loading shared libraries takes longer than an easy puzzle.

# ice_archive_of(LIBRARY RESULT) gives the path that a library's archive would have.
function(ice_archive_of library result)
  string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive ${library})
  set(${result} ${archive} PARENT_SCOPE)
endfunction()

# Fedora, for one, installs the archives of the C and C++ libraries only on request.
include(CheckLinkerFlag)
check_linker_flag(CXX -static ICE_HAS_STATIC_RUNTIME)
set(ICE_CAN_LINK_STATICALLY ${ICE_HAS_STATIC_RUNTIME})

set(ICE_ARCHIVES "")
get_target_property(abseil_base absl::base LOCATION)
foreach(library IN LISTS ICE_C_LIBRARIES abseil_base)
  ice_archive_of(${library} archive)
  list(APPEND ICE_ARCHIVES ${archive})
  if(NOT EXISTS ${archive})
    set(ICE_CAN_LINK_STATICALLY OFF)
  endif()
endforeach()

if(ICE_CLUSTER)
  get_target_property(protobuf_library protobuf::libprotobuf-lite LOCATION)
  ice_archive_of(${protobuf_library} protobuf_archive)
  list(APPEND ICE_ARCHIVES ${protobuf_archive})
  if(NOT EXISTS ${protobuf_archive})
    set(ICE_CAN_LINK_STATICALLY OFF)
  endif()
endif()

# Debian's package files name Abseil's shared libraries by path. Linking them by -l instead lets a
# program get the archives, by searching this folder first.
set(ICE_ARCHIVE_FOLDER ${PROJECT_BINARY_DIR}/archives)
if(ICE_CAN_LINK_STATICALLY)
  get_directory_property(imported_targets IMPORTED_TARGETS)
  list(FILTER imported_targets INCLUDE REGEX "^absl::")
  foreach(library IN LISTS imported_targets)
    get_target_property(type ${library} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
      get_target_property(shared ${library} LOCATION)
      ice_archive_of(${shared} archive)
      if(EXISTS ${archive})
        list(APPEND ICE_ARCHIVES ${archive})
        string(REGEX REPLACE "\\.a$" ".so" unversioned ${archive})
        set_target_properties(${library} PROPERTIES
          IMPORTED_CONFIGURATIONS "" IMPORTED_LOCATION ${unversioned} IMPORTED_NO_SONAME TRUE)
      endif()
    endif()
  endforeach()

  # Only `ice` and `ipa3` use Protobuf's lite runtime, so it can always be the archive.
  if(ICE_CLUSTER)
    set_target_properties(protobuf::libprotobuf-lite PROPERTIES IMPORTED_CONFIGURATIONS ""
      IMPORTED_LOCATION ${protobuf_archive} IMPORTED_LOCATION_RELEASE ${protobuf_archive})
  endif()

  file(MAKE_DIRECTORY ${ICE_ARCHIVE_FOLDER})
  foreach(archive IN LISTS ICE_ARCHIVES)
    cmake_path(GET archive FILENAME name)
    file(CREATE_LINK ${archive} ${ICE_ARCHIVE_FOLDER}/${name} SYMBOLIC)
  endforeach()
else()
  message(NOTICE "Linking ice and ipa3 to shared libraries, for want of static ones. They will "
                 "take a few milliseconds longer to start.")
endif()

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
