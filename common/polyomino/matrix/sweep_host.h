#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "common/base/limits.h"
#include "common/polyomino/matrix/shard_runner.h"
#include "common/polyomino/matrix/sweep_hosts.h"

namespace ice::polyomino {

// Runs some hundredths of a second of one core's work, or nothing if the limits have failed. Any
// thread may call it.
using TurnTaker = std::function<void(absl::FunctionRef<void()>)>;

inline void TakeTurnAtOnce(absl::FunctionRef<void()> turn) { turn(); }

struct HostOptions {
  SpillFile* spill = nullptr;  // For the states that do not fit the memory. Outlives the host.
  TurnTaker take_turn = TakeTurnAtOnce;
  Bounds bounds = {};
};

// One machine's states of a sweep: all of them, or its share if the sweep is divided.
//
// It uses as many of limits.threads as have room to work beside the states. Only GiveAway() may be
// called while another method runs.
class SweepHost final : public SweepHosts {
 public:
  SweepHost(const Sweep& sweep, const Limits& limits, HostOptions options = {});

  const Strip& strip() const { return *strip_; }

  int threads() const override { return threads_; }
  absl::StatusOr<PassResult> Run(const Pass& pass, const Pass& next) override;
  absl::Status Read(const Pass& pass, StatesSink sink) override;
  absl::Status Append(const Pass& pass, int shard, absl::string_view bytes) override;

  // Run() for some shards, of which it must hold all the states.
  absl::StatusOr<PassResult> RunShards(const Pass& pass, const Pass& next, std::vector<int> shards);

  // Gives out and forgets its states of some shards, for the host that is to run them.
  absl::Status GiveAway(const Pass& pass, std::span<const int> shards, StatesSink sink);

 private:
  absl::Status ReadShard(ShardId id, StatesSink sink);

  const int size_;
  const Limits limits_;
  const HostOptions options_;
  const std::unique_ptr<const Strip> strip_;
  const int threads_;
  const size_t bucket_memory_;  // For each thread.
  ShardStore store_;
  std::deque<ShardRunner> runners_;  // One for each thread, kept from pass to pass.
};

}  // namespace ice::polyomino
