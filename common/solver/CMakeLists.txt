ice_library(ice_solver
  SOURCES engines.cc lineup.cc portfolio.cc scoreboard.cc solver.cc
  LINK ice_plan ice_prove absl::function_ref)
