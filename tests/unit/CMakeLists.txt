add_subdirectory(base)

add_subdirectory(board)

add_subdirectory(certificate)

add_subdirectory(checkpoint)

add_subdirectory(client)

add_subdirectory(coordinator)

if(ICE_GUI)
  add_subdirectory(gui)
endif()

add_subdirectory(picture)

add_subdirectory(plan)

add_subdirectory(polyomino)

add_subdirectory(prove)

add_subdirectory(settings)

add_subdirectory(solver)

add_subdirectory(search)

add_subdirectory(worker)
