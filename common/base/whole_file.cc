#include "common/base/whole_file.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <optional>
#include <random>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/descriptor.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;  // As in the kernel.

// Leaves room for a draft's suffix within the 255 bytes that a name may have.
constexpr size_t kLongestDraftStem = 200;

fs::path FolderOf(const fs::path& path) { return fs::path(path).remove_filename() / "."; }

// The name that symbolic links lead to, which need not exist yet. Nothing for a link in /proc, as
// behind /dev/stdout: that stands for a file which is open already, and not for a name.
std::optional<fs::path> FollowLinks(fs::path path) {
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    struct statfs system = {};
    if (statfs(FolderOf(path).c_str(), &system) == 0 && system.f_type == PROC_SUPER_MAGIC) {
      return std::nullopt;
    }
    path = path.parent_path() / next;
  }
  return path;
}

// One file on its way. Until Commit(), what is at the path stays as it is.
class FileDraft {
 public:
  explicit FileDraft(const FileToWrite& file) : file_(file) {}
  FileDraft(const FileDraft&) = delete;
  FileDraft& operator=(const FileDraft&) = delete;
  ~FileDraft() {
    if (!draft_path_.empty()) unlink(draft_path_.c_str());
  }

  absl::Status Prepare() {
    if (file_.path == "-") return absl::OkStatus();
    struct stat old = {};
    const bool exists = stat(file_.path.c_str(), &old) == 0;
    if ((!exists && errno != ENOENT) || file_.path.empty()) return Failure();
    if (exists && S_ISDIR(old.st_mode)) return Failure(EISDIR);
    if (exists && access(file_.path.c_str(), W_OK) != 0) return Failure();
    if (!exists || S_ISREG(old.st_mode)) target_ = FollowLinks(file_.path);
    if (!target_) return absl::OkStatus();

    ICE_RETURN_IF_ERROR(Create(exists ? &old : nullptr));
    ICE_RETURN_IF_ERROR(file_.fill(draft_.get()));
    return fsync(draft_.get()) == 0 || errno == EINVAL ? absl::OkStatus() : Failure();
  }

  // A stream takes its content when the drafts of all the files are safe, as it cannot be undone.
  absl::Status WriteIfStream() const {
    if (target_) return absl::OkStatus();
    if (file_.path == "-") return file_.fill(STDOUT_FILENO);
    Descriptor stream(open(file_.path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!stream.is_open()) return Failure();
    ICE_RETURN_IF_ERROR(file_.fill(stream.get()));
    return stream.Close() ? absl::OkStatus() : Failure();
  }

  absl::Status Commit() {
    if (!target_) return absl::OkStatus();
    if (draft_path_.empty()) return CopyInPlace();
    if (std::rename(draft_path_.c_str(), target_->c_str()) != 0) {
      // A file that is mounted into a container, or that another user owns in /tmp.
      return errno == EBUSY || errno == EPERM ? CopyInPlace() : Failure();
    }
    draft_path_.clear();
    // If the folder cannot be synced, a power cut leaves the older file, which is whole as well.
    fsync(Descriptor(open(FolderOf(*target_).c_str(), O_RDONLY | O_CLOEXEC)).get());
    return absl::OkStatus();
  }

 private:
  // `old` is null when there is no file yet.
  absl::Status Create(const struct stat* old) {
    const std::string path = ChooseDraftPath();
    draft_ = Descriptor(
        open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, old != nullptr ? 0600 : 0666));
    if (draft_.is_open()) {
      draft_path_ = path;
    } else if (old != nullptr && (errno == EACCES || errno == EROFS)) {
      draft_ = Descriptor(memfd_create("draft", MFD_CLOEXEC));  // The folder takes no new files.
    }
    if (!draft_.is_open()) return Failure();
    if (old != nullptr) {
      // Each may fail: few users can give a file away, and some file systems have no modes.
      std::ignore = fchown(draft_.get(), -1, old->st_gid);
      fchmod(draft_.get(), old->st_mode & ACCESSPERMS);
      std::ignore = fchown(draft_.get(), old->st_uid, -1);
    }
    return absl::OkStatus();
  }

  std::string ChooseDraftPath() const {
    if (!file_.draft_path.empty() && *target_ == file_.path) return file_.draft_path;
    const std::string stem = target_->filename().string().substr(0, kLongestDraftStem);
    return target_->parent_path() / absl::StrCat(".", stem, ".", absl::Hex(std::random_device()()));
  }

  // For a file that may be written to but not replaced. The room is reserved first, so that a full
  // disk still leaves the file as it was.
  absl::Status CopyInPlace() const {
    Descriptor file(open(target_->c_str(), O_WRONLY | O_CLOEXEC));
    struct stat old = {};
    if (!file.is_open() || fstat(file.get(), &old) != 0) return Failure();
    const off_t size = lseek(draft_.get(), 0, SEEK_END);
    if (size > old.st_size) {
      if (const int error = posix_fallocate(file.get(), old.st_size, size - old.st_size)) {
        std::ignore = ftruncate(file.get(), old.st_size);
        return Failure(error);
      }
    }
    for (off_t copied = 0; copied < size;) {
      if (sendfile(file.get(), draft_.get(), &copied, size - copied) <= 0) return Failure();
    }
    return ftruncate(file.get(), size) == 0 && fsync(file.get()) == 0 ? absl::OkStatus()
                                                                      : Failure();
  }

  absl::Status Failure(int error = errno) const { return CannotWrite(file_.path, error); }

  const FileToWrite& file_;
  std::optional<fs::path> target_;  // The name to replace. Nothing for a stream.
  Descriptor draft_;
  std::string draft_path_;  // Empty unless there is a draft by that name to remove.
};

}  // namespace

absl::Status WriteFile(const std::string& path, FileFiller fill) {
  const FileToWrite file = {path, std::move(fill)};
  return WriteFiles({&file, 1});
}

absl::Status WriteFiles(std::span<const FileToWrite> files) {
  std::deque<FileDraft> drafts;
  for (const FileToWrite& file : files) ICE_RETURN_IF_ERROR(drafts.emplace_back(file).Prepare());
  for (const FileDraft& draft : drafts) ICE_RETURN_IF_ERROR(draft.WriteIfStream());
  for (FileDraft& draft : drafts) ICE_RETURN_IF_ERROR(draft.Commit());
  return absl::OkStatus();
}

bool HoldsData(const std::string& path) {
  struct stat file = {};
  return path != "-" && stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
         file.st_size > 0 && FollowLinks(path).has_value();
}

bool AreOneFile(const std::string& path, const std::string& other_path) {
  std::error_code error;
  if (fs::equivalent(path, other_path, error)) return true;
  const auto resolve = [&](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(FollowLinks(name).value_or(name), error), error);
  };
  const fs::path resolved = resolve(path);
  return !resolved.empty() && resolved == resolve(other_path);
}

}  // namespace ice
