#include "common/search/driver/checkpoint_store.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"
#include "common/search/driver/snapshot.h"

namespace ice {
namespace {

std::string SnapshotKey(absl::string_view name) { return absl::StrCat("snapshot", name); }

// A head begins with its version and its snapshot's name.
absl::string_view NameInHead(absl::string_view head) {
  FieldReader fields(head);
  fields.Number();
  return fields.Bytes();
}

// In version 1 the first record lists the names and heads of all snapshots. Each later one is a
// shard after its snapshot's number, and the shards of one snapshot follow each other.
class SnapshotUpgrader {
 public:
  absl::Status operator()(absl::string_view record, Checkpoint::KeyedSink add) {
    FieldReader fields(record);
    if (!std::exchange(listed_, true)) {
      while (!fields.rest().empty()) {
        snapshots_.push_back({SnapshotKey(fields.Bytes()), std::string(fields.Bytes())});
      }
      return fields.ok() ? absl::OkStatus()
                         : absl::InvalidArgumentError("its list of searches is cut short");
    }
    const size_t number = fields.Number();
    if (!fields.ok() || number >= snapshots_.size()) return Astray();
    auto& [key, head] = snapshots_[number];
    if (std::exchange(current_, number) != number) {
      if (head.empty()) return Astray();
      ICE_RETURN_IF_ERROR(add(key, std::exchange(head, {})));
    }
    return add(key, fields.rest());
  }

 private:
  struct Listed {
    std::string key;
    std::string head;  // Until it has been passed on.
  };

  static absl::Status Astray() { return absl::InvalidArgumentError("a shard is astray"); }

  bool listed_ = false;
  std::vector<Listed> snapshots_;
  std::optional<size_t> current_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<CheckpointStore>> CheckpointStore::Open(
    const CheckpointSettings& settings, SearchGoal goal, const Puzzle& puzzle) {
  ICE_ASSIGN_OR_RETURN(auto checkpoint,
                       Checkpoint::Open(settings, SnapshotName(goal, puzzle), SnapshotUpgrader()));
  return std::unique_ptr<CheckpointStore>(new CheckpointStore(std::move(checkpoint)));
}

CheckpointStore::CheckpointStore(std::unique_ptr<Checkpoint> checkpoint)
    : checkpoint_(std::move(checkpoint)) {}

absl::StatusOr<std::string> CheckpointStore::LoadHead(absl::string_view name) {
  ICE_ASSIGN_OR_RETURN(std::optional<std::string> head, checkpoint_->First(SnapshotKey(name)));
  return std::move(head).value_or("");
}

absl::Status CheckpointStore::LoadShards(absl::string_view head, Sink sink) {
  const absl::Status replaced = absl::InternalError("a snapshot was replaced while in use");
  bool found = false;
  ICE_RETURN_IF_ERROR(
      checkpoint_->Read(SnapshotKey(NameInHead(head)), [&](absl::string_view record) {
        if (std::exchange(found, true)) return sink(record);
        return record == head ? absl::OkStatus() : replaced;
      }));
  return found ? absl::OkStatus() : replaced;
}

absl::Status CheckpointStore::Save(absl::string_view name, absl::string_view head,
                                   absl::FunctionRef<absl::Status(Sink)> write) {
  const auto fill = [&](RecordSink add) {
    ICE_RETURN_IF_ERROR(add(head));
    return write(add);
  };
  absl::Status saved = checkpoint_->Put(SnapshotKey(name), fill);
  // A puzzle's parts can come by the thousand, so they share one wait for the disk. A job that
  // stops syncs the rest.
  if (saved.ok() && checkpoint_->Due()) saved = checkpoint_->Sync();
  if (!checkpoint_->write_failure().ok()) Interrupt();
  return saved;
}

}  // namespace ice
