add_subdirectory(base)

add_subdirectory(board)

if(ICE_GUI)
  add_subdirectory(gui)
endif()

add_subdirectory(picture)

add_subdirectory(plan)

add_subdirectory(polyomino)

add_subdirectory(prove)

add_subdirectory(solver)

add_subdirectory(search)
