# Under sanitizers only the engines run long enough to repay the time that optimising them takes.
add_compile_options($<$<CONFIG:Sanitize>:-O1>)

add_subdirectory(base)

add_subdirectory(board)

add_subdirectory(certificate)

add_subdirectory(check)

add_subdirectory(checkpoint)

add_subdirectory(client)

add_subdirectory(command_line)

add_subdirectory(explain)

add_subdirectory(generate)

add_subdirectory(job)

add_subdirectory(net)

add_subdirectory(plan)

add_subdirectory(polyomino)

add_subdirectory(prove)

add_subdirectory(rpc)

add_subdirectory(settings)

add_subdirectory(solver)

add_subdirectory(search)
