#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "common/base/descriptor.h"
#include "common/checkpoint/lock_file.h"
#include "common/checkpoint/section.h"
#include "common/checkpoint/settings.h"

namespace ice {

// The saved work of one job, in the file "checkpoint" of the user's folder. It is a map of
// *entries*: each has a key, which is any bytes, and one or more records.
//
// The file is a log. A change appends one section, and a key's last section is its entry, so saving
// costs only what is new and a crash can tear only the end. Changes reach the disk in the order in
// which they were made. Once most of the file is out of date, a change writes a new file instead.
//
// Memory holds only the keys. There are two descriptors, however many entries there are.
// Thread-safe: changes take turns, and reading never waits for one.
class Checkpoint {
 public:
  // Gives an entry's records to `add`.
  using Filler = absl::FunctionRef<absl::Status(RecordSink add)>;

  // A file of version 1 is one list of records. An upgrader is shown each in turn, and gives `add`
  // the records that replace it, each with its key. Records that follow each other under one key
  // become an entry.
  using KeyedSink =
      absl::FunctionRef<absl::Status(absl::string_view key, absl::string_view record)>;
  using Upgrader = std::function<absl::Status(absl::string_view record, KeyedSink add)>;

  // Makes and locks the folder, and checks a file that is there from end to end. `job` is any bytes
  // that are equal just when two commands may share their work. A file of version 1 is converted;
  // without an upgrader its records become the entry with the empty key.
  //
  // Gives exit status 2, with the name, when the folder cannot be written to or is in use, or when
  // the file is damaged or another job's. Nothing has been changed then.
  static absl::StatusOr<std::unique_ptr<Checkpoint>> Open(const CheckpointSettings& settings,
                                                          std::string job,
                                                          const Upgrader& upgrade = nullptr);

  // Every file that a checkpoint in `folder` may use, with the checkpoint itself first.
  static std::array<std::string, 3> FilesIn(const std::string& folder);

  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint();

  const std::string& path() const { return path_; }
  absl::Duration interval() const { return interval_; }

  // Whether there is any entry to carry on from.
  bool saved() const;
  bool Has(absl::string_view key) const;

  // The keys that begin with `prefix`, in order.
  std::vector<std::string> Keys(absl::string_view prefix) const;

  // Visits the records that the entry had when the call began. None if there is no such entry.
  absl::Status Read(absl::string_view key, RecordSink visit) const;

  // An entry's first record, without reading the rest.
  absl::StatusOr<std::optional<std::string>> First(absl::string_view key) const;

  // The error for a record that passed the checksum and still makes no sense.
  absl::Status Damaged(absl::string_view cause) const { return DamagedFile(path_, cause); }

  // Whether the interval has passed since Open(), or since the last Save() or Sync().
  bool Due() const;

  // Replaces an entry, and waits until it is on the disk. If anything fails, `fill` included, the
  // old entry stays. `fill` may read this checkpoint, but must not change it.
  absl::Status Save(absl::string_view key, Filler fill);

  // These do not wait for the disk, so they cost some microseconds. They survive `kill -9` at once,
  // and a power cut after the next Save() or Sync().
  absl::Status Put(absl::string_view key, Filler fill);
  absl::Status Put(absl::string_view key, absl::string_view record);

  absl::Status Sync();

  // The first failure to write, which is DataLoss. Every later change fails with it too.
  absl::Status write_failure() const;

  // Call it once the answer has been delivered, so that the folder can serve another job.
  void Remove();

 private:
  // Where a section lies in the file.
  struct Extent {
    uint64_t begin = 0;
    uint64_t bytes = 0;
  };
  using Index = std::map<std::string, Extent, std::less<>>;

  Checkpoint(const CheckpointSettings& settings, std::string job, LockFile lock);

  absl::Status Load(const Upgrader& upgrade);
  absl::Status CheckJob(SectionReader& sections, bool alone) const;
  absl::Status Convert(SectionReader sections, const Upgrader& upgrade);
  absl::Status Scan(SectionReader& sections, uint64_t synced_bytes, uint64_t file_bytes);

  // These need `change_mutex_`.
  absl::Status Change(absl::string_view key, Filler fill);
  absl::Status Append(absl::string_view key, Filler fill);
  absl::Status Rewrite(absl::string_view key, Filler fill);
  absl::Status WriteNewFile(absl::FunctionRef<absl::Status(int descriptor)> write_entries);
  absl::StatusOr<Extent> WriteEntry(int descriptor, absl::string_view key, Filler fill);
  absl::Status SyncFile();
  absl::Status NoteIfFailed(absl::Status written);

  // Needs both mutexes.
  void SetEntry(absl::string_view key, Extent extent);

  const std::string path_;
  const std::string temporary_path_;
  const std::string job_;
  const absl::Duration interval_;
  const LockFile lock_;

  std::mutex change_mutex_;  // Held for the whole of a change, and taken before `mutex_`.
  SectionWriter writer_;
  uint64_t end_ = 0;         // Of the last whole section.
  uint64_t live_bytes_ = 0;  // Of the sections in `index_`.
  uint64_t dead_bytes_ = 0;  // Of the sections that later ones have replaced.
  bool unsynced_ = false;

  // Changing what follows takes both mutexes, so either is enough to read it.
  mutable std::mutex mutex_;
  std::shared_ptr<const Descriptor> file_;  // Null until there is one. Readers keep it open.
  Index index_;
  absl::Time due_;
  absl::Status write_failure_;
};

}  // namespace ice
