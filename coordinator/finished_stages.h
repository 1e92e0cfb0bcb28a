#pragma once

#include <map>
#include <mutex>
#include <string>

#include "absl/strings/match.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/solver/finished_work.h"

namespace ice {

// Where the workers of one job keep the moves of their finished stages, for each other and for
// whoever takes over their task. These go to the client's checkpoint if there is one, and else stay
// in memory. Nothing else gets through: moves are replayed before use, but a search's snapshot
// would be believed.
class FinishedStages final : public SnapshotStore {
 public:
  explicit FinishedStages(SnapshotStore* checkpoint) : checkpoint_(checkpoint) {}

  absl::Duration interval() const override { return absl::InfiniteDuration(); }

  absl::StatusOr<std::string> LoadHead(absl::string_view name) override {
    if (!absl::StartsWith(name, kFinishedWorkPrefix)) return "";
    if (checkpoint_ != nullptr) return checkpoint_->LoadHead(name);
    const std::scoped_lock lock(mutex_);
    const auto found = heads_.find(name);
    return found == heads_.end() ? "" : found->second;
  }

  absl::Status Save(absl::string_view name, absl::string_view head,
                    absl::FunctionRef<absl::Status(Sink)> write) override {
    if (!absl::StartsWith(name, kFinishedWorkPrefix)) return OnlyMoves();

    // This waits for the worker, which must not hold up the job's other saves if it is frozen.
    ICE_RETURN_IF_ERROR(write([](absl::string_view /*shard*/) { return OnlyMoves(); }));
    if (checkpoint_ != nullptr) {
      return checkpoint_->Save(name, head, [](Sink /*sink*/) { return absl::OkStatus(); });
    }
    const std::scoped_lock lock(mutex_);
    bytes_ += name.size() + head.size();
    if (bytes_ <= kMostBytes) heads_.insert_or_assign(std::string(name), std::string(head));
    return absl::OkStatus();
  }

  absl::Status LoadShards(absl::string_view /*head*/, Sink /*sink*/) override {
    return OnlyMoves();
  }

 private:
  // An engine may cut stages for as long as its job lasts. Those beyond this are not kept.
  static constexpr size_t kMostBytes = size_t{64} << 20;

  static absl::Status OnlyMoves() { return absl::InternalError("a worker may keep only moves"); }

  SnapshotStore* const checkpoint_;
  std::mutex mutex_;
  std::map<std::string, std::string, std::less<>> heads_;
  size_t bytes_ = 0;
};

}  // namespace ice
