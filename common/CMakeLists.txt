add_subdirectory(base)

add_subdirectory(board)

add_subdirectory(plan)

add_subdirectory(polyomino)

add_subdirectory(prove)

add_subdirectory(solver)

add_subdirectory(search)
