// The ordered seed farm. Growers take batches as they become free, and the harvests come out in the
// order of their seeds, each exactly once. So the output is the same for any growers, whether they
// are threads or stand for the threads of other machines.
//
// Growers run only a few batches ahead of the reaper: a slow reader holds them back, and memory
// stays flat.

#pragma once

#include <functional>
#include <span>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/polyomino/farm/sower.h"

namespace ice::polyomino {

// The harvest of one batch, and how far that takes the order.
struct Delivery {
  Harvest harvest = {};
  Seed last_seed = {};  // As Order::after, it asks for the rest.
  double progress = 0;  // See Batch.
};

// Does what Grow() does for the farm's job, and returns soon after `limits` fail. One that returns
// an error is not called again, and its batch goes to another.
using Grower = std::function<absl::StatusOr<Harvest>(std::span<const Seed>, const Limits& limits)>;

// Receives deliveries in order, on the thread that runs the farm. An error ends the run.
using Reaper = std::function<absl::Status(const Delivery&)>;

// Gives each of `growers`, at least one, a thread. Ends early with the error of `reap`, of
// `limits`, or of the last grower when all have failed.
absl::Status RunFarm(const Order& order, std::span<const Grower> growers, const Limits& limits,
                     const Reaper& reap);

// The same with limits.threads growers on this machine. One thread, or a tiny job, starts none.
absl::Status RunLocalFarm(const Order& order, const Limits& limits, const Reaper& reap);

}  // namespace ice::polyomino
