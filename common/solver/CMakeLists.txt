ice_library(ice_solver
  SOURCES engines.cc lineup.cc portfolio.cc scoreboard.cc solver.cc
  LINK ice_plan ice_prove ice_search absl::function_ref)
