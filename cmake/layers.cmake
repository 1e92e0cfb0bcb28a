# Fails the configuration when a file includes from a folder that is not below its own.

# A function, so that its variables stay out of the folders that are added later.
function(ice_check_layers)
  # From the bottom up. Folders in one layer do not include each other.
  set(layers
    "common/base"
    "common/board common/settings"
    "common/command_line"
    "common/check common/checkpoint common/prove"
    "common/certificate common/explain"
    "common/plan common/search common/polyomino"
    "common/solver"
    "common/generate common/job common/net"
    "common/client common/rpc"
    "coordinator worker"
    "cli")

  file(GLOB folders RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/common/*/CMakeLists.txt)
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
