#include "common/checkpoint/checkpoint.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/limits.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

// A run that was just killed holds its lock until its memory is freed.
constexpr absl::Duration kLockPatience = absl::Seconds(1);

absl::Status UnusableFolder(const std::string& folder, absl::string_view cause) {
  return absl::InvalidArgumentError(
      absl::StrCat("cannot keep a checkpoint in ", folder, ": ", cause));
}

absl::Status NotBegun() { return absl::InternalError("a checkpoint was not begun"); }

}  // namespace

absl::StatusOr<std::unique_ptr<Checkpoint>> Checkpoint::Open(const CheckpointSettings& settings,
                                                             std::string job) {
  std::unique_ptr<Checkpoint> checkpoint(new Checkpoint(settings, std::move(job)));
  ICE_RETURN_IF_ERROR(checkpoint->Lock(settings.folder));
  ICE_RETURN_IF_ERROR(checkpoint->Check());
  // Finds out now, and not hours later, whether it can be written. It also clears away the draft of
  // a run that was killed.
  if (const auto trial = RecordWriter::Create(checkpoint->path_); !trial.ok()) {
    return absl::InvalidArgumentError(trial.status().message());
  }
  return checkpoint;
}

Checkpoint::Checkpoint(const CheckpointSettings& settings, std::string job)
    : path_(std::filesystem::path(settings.folder) / "checkpoint"),
      job_(std::move(job)),
      interval_(settings.interval),
      due_(Now() + interval_) {}

Checkpoint::~Checkpoint() {
  writer_.reset();
  if (folder_descriptor_ >= 0) close(folder_descriptor_);
}

absl::Status Checkpoint::Lock(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return UnusableFolder(folder, error.message());
  folder_descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder_descriptor_ < 0) return UnusableFolder(folder, std::generic_category().message(errno));
  // A file system without locks fails in another way, and is used all the same.
  const absl::Time give_up = Now() + kLockPatience;
  while (flock(folder_descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (Now() >= give_up) return UnusableFolder(folder, "another run is using it");
    SleepFor(kLockPatience / 100, {});
  }
  return absl::OkStatus();
}

absl::Status Checkpoint::Check() {
  std::optional<bool> ours;
  const absl::Status read = ReadRecords(path_, [&](absl::string_view record) {
    if (!ours) ours = record == job_;
    return absl::OkStatus();
  });
  if (absl::IsNotFound(read)) return absl::OkStatus();
  ICE_RETURN_IF_ERROR(read);
  if (ours != true) {
    return absl::InvalidArgumentError(absl::StrCat(
        path_, " is the checkpoint of another job; remove it, or choose another folder"));
  }
  saved_ = true;
  return absl::OkStatus();
}

bool Checkpoint::Due() const { return Now() >= due_; }

absl::Status Checkpoint::Read(RecordVisitor visit) const {
  if (!saved_) return absl::OkStatus();
  bool first = true;
  return ReadRecords(path_, [&](absl::string_view record) {
    if (!std::exchange(first, false)) return visit(record);
    return record == job_ ? absl::OkStatus() : Damaged("it changed while in use");
  });
}

absl::Status Checkpoint::Damaged(absl::string_view cause) const {
  return absl::InvalidArgumentError(absl::StrCat(path_, " is damaged: ", cause));
}

absl::Status Checkpoint::Save(std::span<const std::string> records) {
  ICE_RETURN_IF_ERROR(Begin());
  for (const std::string& record : records) ICE_RETURN_IF_ERROR(Add(record));
  return Commit();
}

absl::Status Checkpoint::Begin() {
  writer_.reset();
  ICE_ASSIGN_OR_RETURN(writer_, RecordWriter::Create(path_));
  return writer_->Add(job_);
}

absl::Status Checkpoint::Add(absl::string_view record) {
  return writer_ == nullptr ? NotBegun() : writer_->Add(record);
}

absl::Status Checkpoint::Commit() {
  if (writer_ == nullptr) return NotBegun();
  ICE_RETURN_IF_ERROR(std::exchange(writer_, nullptr)->Commit());
  saved_ = true;
  due_ = Now() + interval_;
  return absl::OkStatus();
}

void Checkpoint::Remove() {
  writer_.reset();
  if (std::exchange(saved_, false)) unlink(path_.c_str());
}

}  // namespace ice
