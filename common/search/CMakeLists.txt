ice_library(ice_search
  SOURCES bitmap_space.cc crew.cc dead_ends.cc driver.cc estimator.cc field.cc frontier.cc
          grid_space.cc lane.cc list_space.cc narrow_table.cc outbox.cc pages.cc
          partitioned_host.cc problem.cc recent_keys.cc search.cc store.cc trace.cc
          wide_table.cc wire.cc
  LINK ice_board ice_prove absl::function_ref absl::statusor)
