// A sweep between two passes, as a snapshot. docs/internals/sweeps.md has the format.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "common/checkpoint/fields.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/polyomino/matrix/sweep_hosts.h"

namespace ice::polyomino {

// With the states that its hosts hold, this is all that a sweep knows.
struct SweepPosition {
  Pass pass;                 // The one to run next.
  uint64_t bytes = 0;        // Of the states that wait for it.
  CountsBySize pieces = {};  // That have ended before it.
};

// Replaces the one snapshot that a count keeps.
absl::Status SaveSweep(const Sweep& sweep, const SweepPosition& position, SweepHosts& hosts,
                       SnapshotStore& snapshots);

// Gives the saved states to new `hosts`. Nothing if the snapshot is of another sweep, or if there
// is none. DataLoss if it makes no sense.
absl::StatusOr<std::optional<SweepPosition>> RestoreSweep(const Sweep& sweep, const Strip& strip,
                                                          SweepHosts& hosts,
                                                          SnapshotStore& snapshots);

// A count as two fields of a record.
void PutCount(absl::uint128 count, std::string& record);
absl::uint128 TakeCount(FieldReader& fields);

}  // namespace ice::polyomino
