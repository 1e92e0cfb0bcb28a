#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/checkpoint/checkpoint.h"
#include "common/search/driver/snapshot_store.h"
#include "common/search/space/spec.h"

namespace ice {

// The snapshots of one job, in its checkpoint. The first record lists their names and heads, and
// each later one is a shard after its snapshot's number. Saving one copies the others.
class CheckpointStore final : public SnapshotStore {
 public:
  // Fails as Checkpoint::Open() does.
  static absl::StatusOr<std::unique_ptr<CheckpointStore>> Open(const CheckpointSettings& settings,
                                                               SearchGoal goal,
                                                               const Puzzle& puzzle);

  absl::Duration interval() const override { return checkpoint_->interval(); }
  bool interrupted() const override { return !limits_.Check().ok(); }
  absl::StatusOr<std::string> LoadHead(absl::string_view name) override;
  absl::Status LoadShards(absl::string_view head, Sink sink) override;
  absl::Status Save(absl::string_view name, absl::string_view head,
                    absl::FunctionRef<absl::Status(Sink)> write) override;

  // The rest is for when no search is running.

  // The job counts as interrupted once they say stop.
  void SetLimits(const Limits& limits) { limits_ = limits; }

  Checkpoint& checkpoint() { return *checkpoint_; }

  // Why the last attempt to write failed, if it did.
  const absl::Status& write_failure() const { return write_failure_; }

 private:
  struct Entry {
    std::string name;
    std::string head;
  };

  explicit CheckpointStore(std::unique_ptr<Checkpoint> checkpoint);

  absl::Status ReadEntries();
  absl::Status ReadShards(absl::FunctionRef<absl::Status(size_t entry, absl::string_view)> visit);

  const std::unique_ptr<Checkpoint> checkpoint_;
  Limits limits_;
  std::mutex mutex_;
  std::vector<Entry> entries_;
  absl::Status write_failure_;
};

}  // namespace ice
