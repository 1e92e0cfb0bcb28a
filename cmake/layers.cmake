# Fails the configuration when a file includes from a folder that is not below its own.

# A function, so that its variables stay out of the folders that are added later.
function(ice_check_layers)
  # From the bottom up. Folders in one layer do not include each other.
  set(layers
    "common/base"
    "common/board common/cluster/settings"
    "common/program"
    "common/checkpoint common/proof/check common/proof/find"
    "common/proof/certificate"
    "common/plan common/search common/polyomino"
    "common/solver"
    "common/job common/cluster/net"
    "common/cluster/rpc"
    "coordinator worker"
    "cli/client cli/explain cli/generate cli/grade"
    "cli/picture"
    "cli/check cli/gui cli/ice cli/ipa3 cli/remote")

  set(parents cli common common/cluster common/proof)
  list(TRANSFORM parents REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*/CMakeLists.txt")
  file(GLOB folders RELATIVE ${PROJECT_SOURCE_DIR} ${parents})
  list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
  set(below "")
  foreach(layer IN LISTS layers)
    separate_arguments(layer)
    list(REMOVE_ITEM folders ${layer})
    foreach(folder IN LISTS layer)
      file(GLOB_RECURSE sources ${PROJECT_SOURCE_DIR}/${folder}/*.h ${PROJECT_SOURCE_DIR}/${folder}/*.cc)
      foreach(source IN LISTS sources)
        file(STRINGS ${source} includes REGEX "^#include \"(cli|common|coordinator|tests|worker)/")
        list(FILTER includes EXCLUDE REGEX "\"(${folder}${below})/")
        if(includes)
          message(SEND_ERROR "${source} includes from a folder that is not below it: ${includes}")
        endif()
      endforeach()
    endforeach()
    list(JOIN layer "|" layer)
    string(APPEND below "|${layer}")
  endforeach()
  if(folders)
    message(SEND_ERROR "cmake/layers.cmake gives no layer to ${folders}")
  endif()
endfunction()

ice_check_layers()
