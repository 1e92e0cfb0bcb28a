// Counts pieces by a transfer matrix: it decides one cell after another, and keeps only the number
// of ways to reach each boundary with each number of squares. The cost grows by under a half for
// each square, where enumeration's grows fourfold.

#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/polyomino/matrix/sweep_hosts.h"

namespace ice::polyomino {

// Told the estimated share of a sweep that is done: several times a second, and with `restored`
// for what a snapshot held.
using SweepWatcher = absl::FunctionRef<void(double share, bool restored)>;

// Has new `hosts` run one pass after another, until no state is left.
//
// With `snapshots`, which may be null, it carries on from a snapshot of this sweep, whatever hosts
// made that. It saves one at their interval, and when `limits` fail. It looks at `limits` only
// between passes, since a sweep cannot be saved during one; the hosts have limits of their own.
absl::StatusOr<CountsBySize> RunSweep(const Sweep& sweep, SweepHosts& hosts, const Limits& limits,
                                      SnapshotStore* snapshots, SweepWatcher watch);

}  // namespace ice::polyomino
