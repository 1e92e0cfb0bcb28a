#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "common/search/host/crew.h"
#include "common/search/host/host.h"
#include "common/search/host/lane.h"
#include "common/search/space/problem.h"
#include "common/search/store/store.h"

namespace ice {

// The one implementation of SearchHost: a store, and a lane for each thread that works on it.
class PartitionedHost final : public SearchHost {
 public:
  // A host with peers must call Split() before anything else.
  PartitionedHost(std::shared_ptr<const Problem> problem, Seat seat, MemoryBudget& memory);

  absl::Status Split() { return store_.Split(); }

  // Visits the problem's roots. For a sole host, in place of Import().
  absl::Status PlantRoots();

  absl::StatusOr<HostReport> Expand(const RoundOrder& order, const Limits& limits,
                                    const BatchSender& send) override;
  absl::Status Accept(absl::string_view batch) override;
  absl::StatusOr<std::vector<Stamp>> Lookup(Side side, absl::string_view keys) override;
  absl::Status Export(int hosts, const BatchSender& send) override;
  absl::Status Import(absl::string_view shard) override;

 private:
  struct Slice;

  absl::Status Work(Slice& slice);
  absl::Status ExportSide(Side side, size_t hosts, const BatchSender& send);
  absl::Status ImportKeys(absl::string_view shard);

  // Lends `use` an open lane, and adds its tally to the totals.
  absl::Status WithLane(Side side, Stamp stamp, Outbox* outbox, absl::FunctionRef<void(Lane&)> use);

  // Keeps the first error, and returns that from then on.
  absl::Status Record(const absl::Status& status);

  const std::shared_ptr<const Problem> problem_;
  const Seat seat_;
  MemoryBudget& memory_;
  PositionStore store_;

  std::mutex turn_;  // Held by every call but Accept().
  int64_t expanded_ = 0;
  Crew crew_;

  std::mutex mutex_;  // Guards the rest.
  std::vector<std::unique_ptr<Lane>> idle_lanes_;
  Lane::Tally totals_;
  absl::Status failure_;
};

}  // namespace ice
