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

// Leaves room for a temporary file's suffix within the 255 bytes that a name may have.
constexpr size_t kLongestStem = 200;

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
class PendingFile {
 public:
  explicit PendingFile(const FileToWrite& file) : file_(file) {}
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile() {
    if (!temporary_path_.empty()) unlink(temporary_path_.c_str());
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
    ICE_RETURN_IF_ERROR(file_.fill(temporary_.get()));
    return fsync(temporary_.get()) == 0 || errno == EINVAL ? absl::OkStatus() : Failure();
  }

  // A stream takes its content only once every temporary file is safe, as that cannot be undone.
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
    if (temporary_path_.empty()) return CopyInPlace();
    if (std::rename(temporary_path_.c_str(), target_->c_str()) != 0) {
      // A file that is mounted into a container, or that another user owns in /tmp.
      return errno == EBUSY || errno == EPERM ? CopyInPlace() : Failure();
    }
    temporary_path_.clear();
    // If the folder cannot be synced, a power cut leaves the older file, which is whole as well.
    fsync(Descriptor(open(FolderOf(*target_).c_str(), O_RDONLY | O_CLOEXEC)).get());
    return absl::OkStatus();
  }

 private:
  // `old` is null when there is no file yet.
  absl::Status Create(const struct stat* old) {
    const std::string path = ChooseTemporaryPath();
    temporary_ = Descriptor(
        open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, old != nullptr ? 0600 : 0666));
    if (temporary_.is_open()) {
      temporary_path_ = path;
    } else if (old != nullptr && (errno == EACCES || errno == EROFS)) {
      temporary_ =
          Descriptor(memfd_create("content", MFD_CLOEXEC));  // The folder takes no new files.
    }
    if (!temporary_.is_open()) return Failure();
    if (old != nullptr) {
      // Each may fail: few users can give a file away, and some file systems have no modes.
      std::ignore = fchown(temporary_.get(), -1, old->st_gid);
      fchmod(temporary_.get(), old->st_mode & ACCESSPERMS);
      std::ignore = fchown(temporary_.get(), old->st_uid, -1);
    }
    return absl::OkStatus();
  }

  std::string ChooseTemporaryPath() const {
    if (!file_.temporary_path.empty() && *target_ == file_.path) return file_.temporary_path;
    const std::string stem = target_->filename().string().substr(0, kLongestStem);
    return target_->parent_path() / absl::StrCat(".", stem, ".", absl::Hex(std::random_device()()));
  }

  // For a file that may be written to but not replaced. The room is reserved first, so that a full
  // disk still leaves the file as it was.
  absl::Status CopyInPlace() const {
    Descriptor file(open(target_->c_str(), O_WRONLY | O_CLOEXEC));
    struct stat old = {};
    if (!file.is_open() || fstat(file.get(), &old) != 0) return Failure();
    const off_t size = lseek(temporary_.get(), 0, SEEK_END);
    if (size > old.st_size) {
      if (const int error = posix_fallocate(file.get(), old.st_size, size - old.st_size)) {
        std::ignore = ftruncate(file.get(), old.st_size);
        return Failure(error);
      }
    }
    for (off_t copied = 0; copied < size;) {
      if (sendfile(file.get(), temporary_.get(), &copied, size - copied) <= 0) return Failure();
    }
    return ftruncate(file.get(), size) == 0 && fsync(file.get()) == 0 ? absl::OkStatus()
                                                                      : Failure();
  }

  absl::Status Failure(int error = errno) const { return CannotWrite(file_.path, error); }

  const FileToWrite& file_;
  std::optional<fs::path> target_;  // The name to replace. Nothing for a stream.
  Descriptor temporary_;
  std::string temporary_path_;  // Empty unless there is a file by that name to remove.
};

}  // namespace

absl::Status WriteFile(const std::string& path, FileFiller fill) {
  const FileToWrite file = {path, std::move(fill)};
  return WriteFiles({&file, 1});
}

absl::Status WriteFiles(std::span<const FileToWrite> files) {
  std::deque<PendingFile> pending;
  for (const FileToWrite& file : files) ICE_RETURN_IF_ERROR(pending.emplace_back(file).Prepare());
  for (const PendingFile& file : pending) ICE_RETURN_IF_ERROR(file.WriteIfStream());
  for (PendingFile& file : pending) ICE_RETURN_IF_ERROR(file.Commit());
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
