ice_library(ice_search
  SOURCES driver/driver.cc driver/search.cc driver/trace.cc host/crew.cc host/lane.cc host/outbox.cc
          host/partitioned_host.cc host/wire.cc space/bitmap_space.cc space/dead_ends.cc
          space/estimator.cc space/field.cc space/grid_space.cc space/list_space.cc space/problem.cc
          store/frontier.cc store/narrow_table.cc store/pages.cc store/recent_keys.cc store/store.cc
          store/wide_table.cc
  LINK ice_board ice_prove absl::function_ref absl::statusor)
