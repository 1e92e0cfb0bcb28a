add_subdirectory(base)

add_subdirectory(board)

add_subdirectory(prove)
