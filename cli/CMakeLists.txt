add_subdirectory(picture)

add_subdirectory(check)

add_subdirectory(ice)

if(ICE_GUI)
  add_subdirectory(gui)
endif()

add_subdirectory(ipa3)

if(ICE_CLUSTER)
  add_subdirectory(remote)
endif()
