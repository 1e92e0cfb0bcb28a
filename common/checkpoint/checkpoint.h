#pragma once

#include <memory>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "common/checkpoint/record_file.h"
#include "common/checkpoint/settings.h"

namespace ice {

// The saved work of one job: a file of records named "checkpoint" in the user's folder. Its first
// record names the job, and the rest are the job's own. The folder is locked while this exists.
//
// Not thread-safe.
class Checkpoint {
 public:
  // Makes the folder if need be, and checks a file that is there from end to end. `job` is any
  // bytes that are equal just when two commands may share their work.
  //
  // InvalidArgument, with the name, when the folder cannot be written to or is in use, or when the
  // file is damaged or another job's. Nothing has been changed then.
  static absl::StatusOr<std::unique_ptr<Checkpoint>> Open(const CheckpointSettings& settings,
                                                          std::string job);

  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint();

  const std::string& path() const { return path_; }
  absl::Duration interval() const { return interval_; }

  // Whether there is work to carry on from.
  bool saved() const { return saved_; }

  // Whether the interval has passed since this was opened or last saved.
  bool Due() const;

  // Visits the records that were last saved, in their order. None unless saved().
  absl::Status Read(RecordVisitor visit) const;

  // The error for a record that passed the checksum and still makes no sense.
  absl::Status Damaged(absl::string_view cause) const;

  // Replaces the saved records, all at once or not at all.
  absl::Status Save(std::span<const std::string> records);

  // The same for more than memory holds. Begin() drops any records that were not committed.
  absl::Status Begin();
  absl::Status Add(absl::string_view record);
  absl::Status Commit();

  // Call it once the answer has been delivered, so that the folder can serve another job.
  void Remove();

 private:
  Checkpoint(const CheckpointSettings& settings, std::string job);

  absl::Status Lock(const std::string& folder);
  absl::Status Check();

  const std::string path_;
  const std::string job_;
  const absl::Duration interval_;
  absl::Time due_;
  int folder_descriptor_ = -1;
  bool saved_ = false;
  std::unique_ptr<RecordWriter> writer_;
};

}  // namespace ice
