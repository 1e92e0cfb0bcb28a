# Finds the libraries. Sets ICE_CLUSTER and ICE_GUI when those optional parts can be built.

# ice_need(FOUND PACKAGES) stops, naming the Debian packages, unless FOUND is true.
function(ice_need found packages)
  if(NOT ${found})
    message(FATAL_ERROR "Missing package: ${packages}. On Debian, `make demo` installs it. "
                        "On any Linux, `make demo-conda` needs no root; see docs/install.md.")
  endif()
endfunction()

find_package(Threads REQUIRED)

find_package(absl CONFIG QUIET)
ice_need(absl_FOUND libabsl-dev)

find_package(CLI11 CONFIG QUIET)
ice_need(CLI11_FOUND libcli11-dev)

find_package(nlohmann_json CONFIG QUIET)
ice_need(nlohmann_json_FOUND nlohmann-json3-dev)

# ice_find_library(TARGET PACKAGE HEADER LIBRARY...)
# Makes TARGET stand for C libraries. It links them by name, so that a static program gets their
# archives, and lists their files in ICE_C_LIBRARIES.
function(ice_find_library target package header)
  find_path(${target}_HEADERS ${header})
  ice_need(${target}_HEADERS ${package})
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${${target}_HEADERS})
  foreach(name IN LISTS ARGN)
    find_library(ICE_LIBRARY_${name} ${name})
    ice_need(ICE_LIBRARY_${name} ${package})
    cmake_path(GET ICE_LIBRARY_${name} PARENT_PATH folder)
    target_link_directories(${target} INTERFACE ${folder})
    target_link_libraries(${target} INTERFACE -l${name})
    list(APPEND ICE_C_LIBRARIES ${ICE_LIBRARY_${name}})
  endforeach()
  set(ICE_C_LIBRARIES ${ICE_C_LIBRARIES} PARENT_SCOPE)
endfunction()

ice_find_library(ice_cadical libcadical-dev cadical.hpp cadical)
ice_find_library(ice_zstd libzstd-dev zstd.h zstd)
ice_find_library(ice_zlib zlib1g-dev zlib.h z)
ice_find_library(ice_png libpng-dev png.h png z)

set(ICE_CLUSTER OFF)
if(ICE_WITH_CLUSTER)
  # gRPC's package file fails outright when the plugin that it lists is missing.
  find_program(ICE_GRPC_PLUGIN grpc_cpp_plugin)
  # Only its own package file knows what a current Protobuf needs. Debian 12's has none.
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE QUIET)
  endif()
  find_package(OpenSSL QUIET)
  find_package(spdlog CONFIG QUIET)
  if(ICE_GRPC_PLUGIN AND TARGET protobuf::protoc AND OpenSSL_FOUND AND spdlog_FOUND)
    find_package(gRPC CONFIG QUIET)
  endif()
  if(gRPC_FOUND)
    set(ICE_CLUSTER ON)
  else()
    message(NOTICE "Leaving out worker, coordinator and ice-remote: they need gRPC and spdlog.")
  endif()
endif()

set(ICE_GUI OFF)
if(ICE_WITH_GUI)
  # Debian's cpp-httplib has only a file for pkg-config, and conda-forge's only one for CMake.
  find_package(httplib CONFIG QUIET)
  find_package(PkgConfig QUIET)
  if(NOT httplib_FOUND AND PkgConfig_FOUND)
    pkg_check_modules(debian_httplib QUIET IMPORTED_TARGET cpp-httplib)
    if(debian_httplib_FOUND)
      add_library(httplib::httplib ALIAS PkgConfig::debian_httplib)
    endif()
  endif()
  if(TARGET httplib::httplib)
    set(ICE_GUI ON)
  else()
    message(NOTICE "Leaving out ice-gui: it needs cpp-httplib.")
  endif()
endif()
