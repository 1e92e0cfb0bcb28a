#include "common/checkpoint/checkpoint.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/base/whole_file.h"
#include "common/checkpoint/file_header.h"

namespace ice {
namespace {

// Less waste than this is not worth a new file, which waits for the disk twice.
constexpr uint64_t kToleratedWaste = uint64_t{64} << 10;

constexpr uint64_t kBytesPerCopy = uint64_t{1} << 18;

absl::Status UnusableFolder(const std::string& folder, absl::string_view cause) {
  return absl::InvalidArgumentError(
      absl::StrCat("cannot keep a checkpoint in ", folder, ": ", cause));
}

uint64_t OffsetOf(int descriptor) { return lseek(descriptor, 0, SEEK_CUR); }

absl::Status CopyBytes(const std::string& path, int from, uint64_t begin, uint64_t bytes, int to) {
  std::string buffer(std::min(bytes, kBytesPerCopy), '\0');
  for (const uint64_t end = begin + bytes; begin < end;) {
    const ssize_t got = pread(from, buffer.data(), std::min<uint64_t>(buffer.size(), end - begin),
                              static_cast<off_t>(begin));
    if (got <= 0) return CannotWrite(path, got < 0 ? errno : EIO);
    ICE_RETURN_IF_ERROR(WriteAll(to, {buffer.data(), static_cast<size_t>(got)}, path));
    begin += got;
  }
  return absl::OkStatus();
}

}  // namespace

std::array<std::string, 3> Checkpoint::FilesIn(const std::string& folder) {
  const std::string path = std::filesystem::path(folder) / "checkpoint";
  return {path, path + ".new", path + ".lock"};
}

absl::StatusOr<std::unique_ptr<Checkpoint>> Checkpoint::Open(const CheckpointSettings& settings,
                                                             std::string job,
                                                             const Upgrader& upgrade) {
  std::error_code error;
  std::filesystem::create_directories(settings.folder, error);
  if (error) return UnusableFolder(settings.folder, error.message());
  absl::StatusOr<LockFile> lock = LockFile::Take(FilesIn(settings.folder)[2]);
  if (!lock.ok()) return UnusableFolder(settings.folder, lock.status().message());
  std::unique_ptr<Checkpoint> checkpoint(
      new Checkpoint(settings, std::move(job), *std::move(lock)));
  ICE_RETURN_IF_ERROR(checkpoint->Load(upgrade));
  unlink(checkpoint->temporary_path_.c_str());  // A run that was killed may have left it.
  return checkpoint;
}

Checkpoint::Checkpoint(const CheckpointSettings& settings, std::string job, LockFile lock)
    : path_(FilesIn(settings.folder)[0]),
      temporary_path_(FilesIn(settings.folder)[1]),
      job_(std::move(job)),
      interval_(settings.interval),
      lock_(std::move(lock)),
      writer_(path_),
      due_(Now() + interval_) {}

Checkpoint::~Checkpoint() { Sync().IgnoreError(); }

absl::Status Checkpoint::Load(const Upgrader& upgrade) {
  Descriptor file(open(path_.c_str(), O_RDWR | O_CLOEXEC));
  if (!file.is_open()) {
    if (errno == ENOENT) return absl::OkStatus();
    return absl::InvalidArgumentError(CannotWrite(path_, errno).message());
  }
  ICE_ASSIGN_OR_RETURN(const FileHeader header, ReadFileHeader(path_, file.get()));
  const auto from_the_start = [&] {
    return SectionReader(path_, file.get(), header.first_section, header.file_bytes);
  };
  SectionReader sections = from_the_start();
  ICE_RETURN_IF_ERROR(CheckJob(sections, /*alone=*/header.version != 1));
  if (header.version == 1) {
    if (sections.offset() != header.file_bytes) return Damaged("its end is wrong");
    ICE_RETURN_IF_ERROR(Convert(from_the_start(), upgrade));
    return Load(nullptr);
  }
  ICE_RETURN_IF_ERROR(Scan(sections, header.synced_bytes, header.file_bytes));
  if (end_ < header.file_bytes && ftruncate(file.get(), static_cast<off_t>(end_)) != 0) {
    return CannotWrite(path_, errno);
  }
  unsynced_ = end_ > header.synced_bytes;
  file_ = std::make_shared<Descriptor>(std::move(file));
  return absl::OkStatus();
}

// The first section begins with the job's name. From version 2 on it holds that alone.
absl::Status Checkpoint::CheckJob(SectionReader& sections, bool alone) const {
  int64_t records = 0;
  bool ours = false;
  ICE_RETURN_IF_ERROR(sections.Read([&](absl::string_view record) {
    if (++records == 1) ours = record == job_;
    return absl::OkStatus();
  }));
  if (alone && records != 1) return Damaged("it does not name its job");
  if (ours) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      path_, " is the checkpoint of another job; remove it, or choose another folder"));
}

absl::Status Checkpoint::Convert(SectionReader sections, const Upgrader& upgrade) {
  return WriteNewFile([&](int file) {
    std::optional<std::string> open_key;
    const auto add = [&](absl::string_view key, absl::string_view record) {
      if (open_key != key) {
        if (open_key) ICE_RETURN_IF_ERROR(writer_.End());
        open_key = std::string(key);
        writer_.Begin(file);
        ICE_RETURN_IF_ERROR(writer_.Add(key));
      }
      return writer_.Add(record);
    };
    bool names_the_job = true;
    ICE_RETURN_IF_ERROR(sections.Read([&](absl::string_view record) {
      if (std::exchange(names_the_job, false)) return absl::OkStatus();
      const absl::Status status = upgrade ? upgrade(record, add) : add("", record);
      return absl::IsInvalidArgument(status) ? Damaged(status.message()) : status;
    }));
    return open_key ? writer_.End() : absl::OkStatus();
  });
}

absl::Status Checkpoint::Scan(SectionReader& sections, uint64_t synced_bytes, uint64_t file_bytes) {
  for (end_ = sections.offset(); end_ < file_bytes; end_ = sections.offset()) {
    std::string key;
    int64_t records = 0;
    absl::Status read = sections.Read([&](absl::string_view record) {
      if (++records == 1) key = std::string(record);
      return absl::OkStatus();
    });
    if (absl::IsInvalidArgument(read) && end_ >= synced_bytes) break;  // A torn write.
    ICE_RETURN_IF_ERROR(std::move(read));
    SetEntry(key, {end_, sections.offset() - end_});
  }
  return absl::OkStatus();
}

bool Checkpoint::saved() const {
  const std::scoped_lock lock(mutex_);
  return !index_.empty();
}

bool Checkpoint::Has(absl::string_view key) const {
  const std::scoped_lock lock(mutex_);
  return index_.contains(key);
}

std::vector<std::string> Checkpoint::Keys(absl::string_view prefix) const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> keys;
  for (auto entry = index_.lower_bound(prefix);
       entry != index_.end() && absl::StartsWith(entry->first, prefix); ++entry) {
    keys.push_back(entry->first);
  }
  return keys;
}

absl::Status Checkpoint::Read(absl::string_view key, RecordSink visit) const {
  std::unique_lock lock(mutex_);
  const auto entry = index_.find(key);
  if (entry == index_.end()) return absl::OkStatus();
  const Extent section = entry->second;
  const std::shared_ptr<const Descriptor> file = file_;
  lock.unlock();
  bool is_key = true;
  return SectionReader(path_, file->get(), section.begin, section.begin + section.bytes)
      .Read([&](absl::string_view record) {
        if (!std::exchange(is_key, false)) return visit(record);
        return record == key ? absl::OkStatus() : Damaged("it changed while in use");
      });
}

absl::StatusOr<std::optional<std::string>> Checkpoint::First(absl::string_view key) const {
  std::optional<std::string> first;
  absl::Status read = Read(key, [&](absl::string_view record) {
    first = std::string(record);
    return absl::CancelledError("the rest is not needed");
  });
  if (!first && !read.ok()) return read;
  return first;
}

bool Checkpoint::Due() const {
  const std::scoped_lock lock(mutex_);
  return Now() >= due_;
}

absl::Status Checkpoint::write_failure() const {
  const std::scoped_lock lock(mutex_);
  return write_failure_;
}

absl::Status Checkpoint::Save(absl::string_view key, Filler fill) {
  const std::scoped_lock lock(change_mutex_);
  ICE_RETURN_IF_ERROR(Change(key, fill));
  return SyncFile();
}

absl::Status Checkpoint::Put(absl::string_view key, Filler fill) {
  const std::scoped_lock lock(change_mutex_);
  return Change(key, fill);
}

absl::Status Checkpoint::Put(absl::string_view key, absl::string_view record) {
  return Put(key, [&](RecordSink add) { return add(record); });
}

absl::Status Checkpoint::Sync() {
  const std::scoped_lock lock(change_mutex_);
  return SyncFile();
}

void Checkpoint::Remove() {
  const std::scoped_lock changing(change_mutex_);
  const std::scoped_lock lock(mutex_);
  if (file_ != nullptr) unlink(path_.c_str());
  file_ = nullptr;
  index_.clear();
  unsynced_ = false;
}

// A rewrite copies fewer bytes than it drops, and each byte is dropped once. So all rewrites
// together cost less than the changes did, and the file stays within about twice its entries.
absl::Status Checkpoint::Change(absl::string_view key, Filler fill) {
  ICE_RETURN_IF_ERROR(write_failure_);
  const auto old = index_.find(key);
  const uint64_t replaced = old == index_.end() ? 0 : old->second.bytes;
  const uint64_t kept = live_bytes_ - replaced + job_.size();
  const bool wasteful = dead_bytes_ + replaced > std::max(kept, kToleratedWaste);
  return file_ == nullptr || wasteful ? Rewrite(key, fill) : Append(key, fill);
}

absl::Status Checkpoint::Append(absl::string_view key, Filler fill) {
  const int file = file_->get();
  lseek(file, static_cast<off_t>(end_), SEEK_SET);
  const absl::StatusOr<Extent> written = WriteEntry(file, key, fill);
  if (!written.ok()) {
    if (ftruncate(file, static_cast<off_t>(end_)) != 0) {
      NoteIfFailed(CannotWrite(path_, errno)).IgnoreError();
    }
    return written.status();
  }
  end_ = OffsetOf(file);
  unsynced_ = true;
  const std::scoped_lock lock(mutex_);
  SetEntry(key, *written);
  return absl::OkStatus();
}

absl::Status Checkpoint::Rewrite(absl::string_view key, Filler fill) {
  Index index = index_;
  index.erase(std::string(key));
  absl::StatusOr<Extent> written = Extent{};
  uint64_t live_bytes = 0;
  uint64_t end = 0;
  const absl::Status replaced = WriteNewFile([&](int file) {
    for (auto& [other_key, section] : index) {
      const uint64_t from = std::exchange(section.begin, OffsetOf(file));
      ICE_RETURN_IF_ERROR(CopyBytes(path_, file_->get(), from, section.bytes, file));
      live_bytes += section.bytes;
    }
    written = WriteEntry(file, key, fill);
    end = OffsetOf(file);
    return written.status();
  });
  ICE_RETURN_IF_ERROR(written.status());
  ICE_RETURN_IF_ERROR(NoteIfFailed(replaced));
  Descriptor file(open(path_.c_str(), O_RDWR | O_CLOEXEC));
  if (!file.is_open()) return NoteIfFailed(CannotWrite(path_, errno));

  end_ = end;
  live_bytes_ = live_bytes;
  dead_bytes_ = 0;
  unsynced_ = false;
  const std::scoped_lock lock(mutex_);
  file_ = std::make_shared<Descriptor>(std::move(file));
  index_ = std::move(index);
  SetEntry(key, *written);
  return absl::OkStatus();
}

absl::Status Checkpoint::WriteNewFile(absl::FunctionRef<absl::Status(int)> write_entries) {
  const auto fill = [&](int file) {
    ICE_RETURN_IF_ERROR(WriteFileHeader(path_, file, 0));
    writer_.Begin(file);
    ICE_RETURN_IF_ERROR(writer_.Add(job_));
    ICE_RETURN_IF_ERROR(writer_.End());
    ICE_RETURN_IF_ERROR(write_entries(file));
    return WriteFileHeader(path_, file, OffsetOf(file));
  };
  unlink(temporary_path_.c_str());
  return WriteFiles(std::array{FileToWrite{path_, fill, temporary_path_}});
}

absl::StatusOr<Checkpoint::Extent> Checkpoint::WriteEntry(int descriptor, absl::string_view key,
                                                          Filler fill) {
  const uint64_t begin = OffsetOf(descriptor);
  const auto add = [&](absl::string_view record) {
    return write_failure_.ok() ? NoteIfFailed(writer_.Add(record)) : write_failure_;
  };
  writer_.Begin(descriptor);
  ICE_RETURN_IF_ERROR(add(key));
  const absl::Status filled = fill(add);
  ICE_RETURN_IF_ERROR(write_failure_);
  ICE_RETURN_IF_ERROR(filled);
  ICE_RETURN_IF_ERROR(NoteIfFailed(writer_.End()));
  return Extent{begin, OffsetOf(descriptor) - begin};
}

// The header need not reach the disk itself: sections past the offset in it are read all the same.
absl::Status Checkpoint::SyncFile() {
  ICE_RETURN_IF_ERROR(write_failure_);
  if (std::exchange(unsynced_, false)) {
    if (fdatasync(file_->get()) != 0) return NoteIfFailed(CannotWrite(path_, errno));
    ICE_RETURN_IF_ERROR(NoteIfFailed(WriteFileHeader(path_, file_->get(), end_)));
  }
  const std::scoped_lock lock(mutex_);
  due_ = Now() + interval_;
  return absl::OkStatus();
}

absl::Status Checkpoint::NoteIfFailed(absl::Status written) {
  if (written.ok()) return written;
  const std::scoped_lock lock(mutex_);
  write_failure_.Update(written);
  return written;
}

void Checkpoint::SetEntry(absl::string_view key, Extent extent) {
  if (const auto old = index_.find(key); old != index_.end()) {
    live_bytes_ -= old->second.bytes;
    dead_bytes_ += old->second.bytes;
    index_.erase(old);
  }
  live_bytes_ += extent.bytes;
  index_.emplace(key, extent);
}

}  // namespace ice
