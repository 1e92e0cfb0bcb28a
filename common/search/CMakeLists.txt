ice_library(ice_search
  SOURCES driver/checkpoint_store.cc driver/driven_search.cc driver/driver.cc driver/explore.cc
          driver/locality.cc driver/snapshot.cc driver/trace.cc
          host/crew.cc host/lane.cc host/outbox.cc host/partition_map.cc host/partitioned_host.cc
          host/shards.cc host/wire.cc
          space/bitmap_space.cc space/dead_ends.cc space/estimator.cc space/field.cc
          space/grid_space.cc space/key_bytes.cc space/list_space.cc space/problem.cc
          store/compact_table.cc store/deferred_keys.cc store/frontier.cc store/narrow_table.cc
          store/pages.cc store/recent_keys.cc store/segment.cc store/store.cc store/wide_table.cc
  LINK ice_board_fields ice_prove absl::function_ref absl::statusor)
