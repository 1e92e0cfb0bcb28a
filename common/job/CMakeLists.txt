# It includes the plain types of the solver and of the piece farm, but calls neither, so that `ipa3`
# does not link the solver.
ice_library(ice_job SOURCES request.cc stats.cc LINK ice_board)

ice_library(ice_check_verdict SOURCES check_verdict.cc LINK ice_check ice_job ice_solver)

# The daemons and ice-remote use the full Protobuf runtime, which gRPC's reflection needs. `ice` and
# `ipa3` use the lite one, which costs nothing to start. No program may link both libraries.
if(ICE_CLUSTER)
  foreach(runtime "" _lite)
    ice_rpc_library(ice_job_wire${runtime}
      SOURCES wire/convert.cc wire/convert_pieces.cc wire/follow_job.cc wire/serve_job.cc
      LINK ice_board_fields ice_job ice_polyomino ice_proto${runtime} ice_prove)
  endforeach()

  # Only an optimising compiler keeps static initialisers together. Scattered, each of them would cost
  # every run of `ice` a page fault.
  foreach(library ice_job_wire_lite ice_proto_lite)
    target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-Os>)
  endforeach()
endif()
