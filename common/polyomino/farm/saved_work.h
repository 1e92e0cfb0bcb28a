// The checkpoint of a list or a count. docs/internals/checkpoint-format.md has its records.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "common/checkpoint/checkpoint.h"
#include "common/checkpoint/snapshot_store.h"
#include "common/polyomino/count/table.h"
#include "common/polyomino/farm/farm.h"

namespace ice::polyomino {

// What the deliveries so far come to.
struct Delivered {
  Seed last_seed = {};
  double progress = 0;
  uint64_t listed = 0;
  Table table = {};

  void Add(const Query& query, const Delivery& delivery);
};

// Keeps two entries. One holds the deliveries so far with a note of the caller's, such as where a
// list's file ends. The other is the snapshot of the sweep that is under way.
class SavedWork final : public SnapshotStore {
 public:
  // `variant` is whatever else two commands must have alike to share their work. Fails as
  // Checkpoint::Open() does.
  static absl::StatusOr<std::unique_ptr<SavedWork>> Open(const CheckpointSettings& settings,
                                                         const Query& query, Slice slice,
                                                         uint64_t variant);

  explicit SavedWork(std::unique_ptr<Checkpoint> checkpoint) : checkpoint_(std::move(checkpoint)) {}

  Checkpoint& checkpoint() { return *checkpoint_; }

  // What the file held when it was opened.
  const Delivered& delivered() const { return delivered_; }
  const std::string& note() const { return note_; }

  bool HoldsSweep() const;

  // Does not wait for the disk; see Checkpoint::Put().
  absl::Status PutDelivered(const Delivered& delivered, absl::string_view note);

  absl::Duration interval() const override { return checkpoint_->interval(); }
  absl::StatusOr<std::string> LoadHead(absl::string_view name) override;
  absl::Status LoadShards(absl::string_view head, Sink sink) override;
  absl::Status Save(absl::string_view name, absl::string_view head,
                    absl::FunctionRef<absl::Status(Sink)> write) override;

 private:
  absl::Status ReadDelivered(const Query& query);

  const std::unique_ptr<Checkpoint> checkpoint_;
  Delivered delivered_;
  std::string note_;
};

}  // namespace ice::polyomino
