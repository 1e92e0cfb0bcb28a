#pragma once

#include <memory>
#include <string>

#include "common/board/board.h"
#include "common/checkpoint/checkpoint.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/search/space/spec.h"

namespace ice {

// The snapshots of one job, in its checkpoint. Each is an entry of its own: the head, and then a
// record for each shard. Saving one does not touch the others. A failure to write interrupts the
// job, which must not go on in the belief that its work is safe.
class CheckpointStore final : public SnapshotStore {
 public:
  // Fails as Checkpoint::Open() does.
  static absl::StatusOr<std::unique_ptr<CheckpointStore>> Open(const CheckpointSettings& settings,
                                                               SearchGoal goal,
                                                               const Puzzle& puzzle);

  absl::Duration interval() const override { return checkpoint_->interval(); }
  absl::StatusOr<std::string> LoadHead(absl::string_view name) override;
  absl::Status LoadShards(absl::string_view head, Sink sink) override;
  absl::Status Save(absl::string_view name, absl::string_view head,
                    absl::FunctionRef<absl::Status(Sink)> write) override;

  Checkpoint& checkpoint() { return *checkpoint_; }

 private:
  explicit CheckpointStore(std::unique_ptr<Checkpoint> checkpoint);

  const std::unique_ptr<Checkpoint> checkpoint_;
};

}  // namespace ice
