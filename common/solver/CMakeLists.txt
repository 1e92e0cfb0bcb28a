ice_library(ice_solver
  SOURCES engine_instances.cc engine_table.cc engines/search_engine.cc engines/search_witness.cc
          finished_work.cc portfolio.cc solver.cc split_puzzle.cc stage.cc stats_recorder.cc
  LINK ice_build ice_certificate ice_plan ice_prove ice_search ice_shorten absl::function_ref)
