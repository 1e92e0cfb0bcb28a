#include "common/search/driver/checkpoint_store.h"

#include <algorithm>
#include <utility>

#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"
#include "common/search/driver/snapshot.h"

namespace ice {

absl::StatusOr<std::unique_ptr<CheckpointStore>> CheckpointStore::Open(
    const CheckpointSettings& settings, SearchGoal goal, const Puzzle& puzzle) {
  ICE_ASSIGN_OR_RETURN(auto checkpoint, Checkpoint::Open(settings, SnapshotName(goal, puzzle)));
  std::unique_ptr<CheckpointStore> store(new CheckpointStore(std::move(checkpoint)));
  ICE_RETURN_IF_ERROR(store->ReadEntries());
  return store;
}

CheckpointStore::CheckpointStore(std::unique_ptr<Checkpoint> checkpoint)
    : checkpoint_(std::move(checkpoint)) {}

absl::Status CheckpointStore::ReadEntries() {
  const absl::Status read = checkpoint_->Read([&](absl::string_view record) {
    FieldReader fields(record);
    while (!fields.rest().empty()) {
      entries_.push_back({std::string(fields.Bytes()), std::string(fields.Bytes())});
    }
    return fields.ok() ? absl::CancelledError("the rest is shards")
                       : checkpoint_->Damaged("its list of searches is cut short");
  });
  return absl::IsCancelled(read) ? absl::OkStatus() : read;
}

absl::Status CheckpointStore::ReadShards(
    absl::FunctionRef<absl::Status(size_t entry, absl::string_view)> visit) {
  bool first = true;
  return checkpoint_->Read([&](absl::string_view record) {
    if (std::exchange(first, false)) return absl::OkStatus();
    FieldReader fields(record);
    const size_t entry = fields.Number();
    if (!fields.ok() || entry >= entries_.size()) return checkpoint_->Damaged("a shard is astray");
    return visit(entry, fields.rest());
  });
}

absl::StatusOr<std::string> CheckpointStore::LoadHead(absl::string_view name) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? "" : found->head;
}

absl::Status CheckpointStore::LoadShards(absl::string_view head, Sink sink) {
  const std::scoped_lock lock(mutex_);
  const size_t wanted = std::ranges::find(entries_, head, &Entry::head) - entries_.begin();
  if (wanted == entries_.size()) return absl::InternalError("a snapshot was replaced while in use");
  return ReadShards([&](size_t entry, absl::string_view shard) {
    return entry == wanted ? sink(shard) : absl::OkStatus();
  });
}

absl::Status CheckpointStore::Save(absl::string_view name, absl::string_view head,
                                   absl::FunctionRef<absl::Status(Sink)> write) {
  const std::scoped_lock lock(mutex_);
  std::vector<Entry> entries = entries_;
  const size_t own = std::ranges::find(entries, name, &Entry::name) - entries.begin();
  entries.resize(std::max(entries.size(), own + 1));
  entries[own] = {std::string(name), std::string(head)};

  const auto noted = [this](absl::Status status) { return write_failure_ = std::move(status); };
  std::string record;
  const auto add = [&](size_t entry, absl::string_view shard) {
    record.clear();
    PutNumber(entry, record);
    return noted(checkpoint_->Add(record.append(shard.data(), shard.size())));
  };
  for (const Entry& entry : entries) {
    PutBytes(entry.name, record);
    PutBytes(entry.head, record);
  }
  ICE_RETURN_IF_ERROR(noted(checkpoint_->Begin()));
  ICE_RETURN_IF_ERROR(noted(checkpoint_->Add(record)));
  if (entries.size() > 1) {
    ICE_RETURN_IF_ERROR(ReadShards([&](size_t entry, absl::string_view shard) {
      return entry == own ? absl::OkStatus() : add(entry, shard);
    }));
  }
  ICE_RETURN_IF_ERROR(write([&](absl::string_view shard) { return add(own, shard); }));
  ICE_RETURN_IF_ERROR(noted(checkpoint_->Commit()));
  entries_ = std::move(entries);
  return absl::OkStatus();
}

}  // namespace ice
