ice_library(ice_polyomino
  SOURCES count/blokus_counter.cc count/count_by_visiting.cc count/count_fixed.cc
          count/count_without_holes.cc count/table.cc
          farm/batch_result.cc farm/family_fork.cc farm/farm.cc farm/room.cc farm/saved_work.cc
          farm/seed.cc farm/seed_splitter.cc farm/table_fork.cc farm/time_scale.cc
          list/candidate.cc list/growth.cc list/lister.cc list/row_stack.cc list/symmetric_lister.cc
          matrix/bucket.cc matrix/pass.cc matrix/shard_runner.cc matrix/shard_store.cc
          matrix/strip.cc matrix/sweep.cc matrix/sweep_costs.cc matrix/sweep_host.cc
          matrix/sweep_snapshot.cc matrix/sweeper.cc
          piece/compositions.cc piece/formatter.cc piece/piece.cc piece/piece_file.cc
          piece/query.cc
  LINK ice_base ice_checkpoint absl::cleanup absl::flat_hash_map absl::int128)
