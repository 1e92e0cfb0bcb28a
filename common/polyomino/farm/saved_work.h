// The checkpoint of a list or a count. docs/checkpoints.md has its records.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/checkpoint/checkpoint.h"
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

// Keeps the deliveries, the sweep that was under way, and a note of the caller's. Not thread-safe.
class SavedWork {
 public:
  // `variant` is whatever else two commands must have alike to share their work. Fails as
  // Checkpoint::Open() does.
  static absl::StatusOr<SavedWork> Open(const CheckpointSettings& settings, const Query& query,
                                        Slice slice, uint64_t variant);

  Checkpoint& checkpoint() { return *checkpoint_; }

  // What the file held when it was opened.
  const Delivered& delivered() const { return delivered_; }
  const std::string& note() const { return note_; }

  // Restores a new sweeper if its sweep is the one that was saved, and otherwise leaves it.
  absl::Status Resume(Sweeper& sweeper);

  // `sweeper` may be null.
  absl::Status Save(const Delivered& delivered, absl::string_view note, const Sweeper* sweeper);

 private:
  explicit SavedWork(std::unique_ptr<Checkpoint> checkpoint) : checkpoint_(std::move(checkpoint)) {}

  absl::Status ReadHead(const Query& query, absl::string_view record);

  std::unique_ptr<Checkpoint> checkpoint_;
  Delivered delivered_;
  std::string note_;
  std::optional<Sweep> sweep_;  // Whose states the file holds, until they are restored or replaced.
  Sweeper::Position position_;
};

}  // namespace ice::polyomino
