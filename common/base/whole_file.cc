#include "common/base/whole_file.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <optional>
#include <random>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/strings/numbers.h"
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

constexpr const char* kOwnDescriptors = "/proc/self/fd/";

// A link in /proc, as behind /dev/stdout, stands for a file that is open already and not for a
// name.
bool StandsForOpenFile(const fs::path& path) {
  std::error_code missing;
  struct statfs system = {};
  return fs::is_symlink(path, missing) && statfs(FolderOf(path).c_str(), &system) == 0 &&
         system.f_type == PROC_SUPER_MAGIC;
}

// The name that symbolic links lead to, which need not exist yet, or a link that StandsForOpenFile.
fs::path FollowLinks(fs::path path) {
  for (int links = 0; links < kMostLinks && !StandsForOpenFile(path); ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

// 1 for "-" and /dev/stdout, 3 for /dev/fd/3, and so on. To open such a name again would give the
// file a second position, and what the shell writes there next would land on top of our output.
std::optional<int> OwnDescriptorAt(const std::string& path) {
  if (path == "-") return STDOUT_FILENO;
  const fs::path link = FollowLinks(path);
  std::error_code missing;
  int number = 0;
  if (!absl::SimpleAtoi(link.filename().string(), &number) ||
      !fs::equivalent(FolderOf(link), kOwnDescriptors, missing)) {
    return std::nullopt;
  }
  return number;
}

// Copies all of one file over the beginning of another, and puts it on the disk.
bool CopyContent(const Descriptor& from, const Descriptor& to) {
  const off_t size = lseek(from.get(), 0, SEEK_END);
  for (off_t copied = 0; copied < size;) {
    if (sendfile(to.get(), from.get(), &copied, size - copied) <= 0) return false;
  }
  return ftruncate(to.get(), size) == 0 && fsync(to.get()) == 0;
}

// While it exists, the signals with which people and batch systems end a process pass this thread
// by. If no other thread takes them, they wait.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU}) {
      sigaddset(&held, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_ = {};
};

// One file on its way, through the steps in the order in which they stand here. Until Replace(),
// what is at the path stays as it is. A stream has no temporary file, and is written to directly.
class PendingFile {
 public:
  explicit PendingFile(const FileToWrite& file) : file_(file) {}
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile() {
    if (has_temporary_name()) unlink(temporary_path_.c_str());
  }

  bool is_stream() const { return !temporary_.is_open(); }
  bool has_temporary_name() const { return !temporary_path_.empty(); }

  absl::Status Open() {
    own_descriptor_ = OwnDescriptorAt(file_.path);
    if (own_descriptor_) return fcntl(*own_descriptor_, F_GETFD) < 0 ? Failure() : absl::OkStatus();
    target_ = FollowLinks(file_.path);
    struct stat old = {};
    if (stat(file_.path.c_str(), &old) != 0) {
      return errno == ENOENT && !file_.path.empty() ? CreateTemporary() : Failure();
    }
    if (S_ISDIR(old.st_mode)) return Failure(EISDIR);
    if (access(file_.path.c_str(), W_OK) != 0) return Failure();
    if (!S_ISREG(old.st_mode) || StandsForOpenFile(target_)) return absl::OkStatus();
    old_ = old;
    return CreateTemporary();
  }

  absl::Status FillTemporary() const {
    if (is_stream()) return absl::OkStatus();
    ICE_RETURN_IF_ERROR(file_.fill(temporary_.get()));
    return fsync(temporary_.get()) == 0 || errno == EINVAL ? absl::OkStatus() : Failure();
  }

  absl::Status FillStream() const {
    if (!is_stream()) return absl::OkStatus();
    if (own_descriptor_) return file_.fill(*own_descriptor_);
    Descriptor stream(open(file_.path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!stream.is_open()) return Failure();
    ICE_RETURN_IF_ERROR(file_.fill(stream.get()));
    return stream.Close() ? absl::OkStatus() : Failure();
  }

  absl::Status NameTemporary() {
    if (is_stream() || has_temporary_name() || in_memory_) return absl::OkStatus();
    const std::string path = ChooseTemporaryPath();
    const std::string link = absl::StrCat(kOwnDescriptors, temporary_.get());
    if (linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0) {
      temporary_path_ = path;
      return absl::OkStatus();
    }
    const Descriptor unnamed = std::move(temporary_);  // There may be no /proc, or no hard links.
    if (!CreateNamed()) return Failure();
    InheritModeAndOwner();
    return CopyContent(unnamed, temporary_) ? absl::OkStatus() : Failure();
  }

  absl::Status Replace() {
    if (is_stream()) return absl::OkStatus();
    if (in_memory_) return CopyInPlace();
    if (std::rename(temporary_path_.c_str(), target_.c_str()) != 0) {
      // A file that is mounted into a container, or that another user owns in /tmp.
      return errno == EBUSY || errno == EPERM ? CopyInPlace() : Failure();
    }
    temporary_path_.clear();
    return absl::OkStatus();
  }

  // If this fails, a power cut leaves the older file, which is whole as well.
  void SyncFolder() const {
    if (is_stream()) return;
    fsync(Descriptor(open(FolderOf(target_).c_str(), O_RDONLY | O_CLOEXEC)).get());
  }

 private:
  absl::Status CreateTemporary() {
    if (!CreateUnnamed() && !CreateNamed() && old_ && (errno == EACCES || errno == EROFS)) {
      in_memory_ = true;
      temporary_ = Descriptor(memfd_create("content", MFD_CLOEXEC));
    }
    if (!temporary_.is_open()) return Failure();
    InheritModeAndOwner();
    return absl::OkStatus();
  }

  // Such a file vanishes with the process, however that ends. NFS, for one, has none.
  bool CreateUnnamed() {
    return file_.temporary_path.empty() && Create(FolderOf(target_), O_TMPFILE);
  }

  bool CreateNamed() {
    const std::string path = ChooseTemporaryPath();
    if (!Create(path, O_CREAT | O_EXCL)) return false;
    temporary_path_ = path;
    return true;
  }

  bool Create(const fs::path& path, int flags) {
    temporary_ = Descriptor(open(path.c_str(), flags | O_RDWR | O_CLOEXEC, old_ ? 0600 : 0666));
    return temporary_.is_open();
  }

  // Each call may fail: few users can give a file away, and some file systems have no modes.
  void InheritModeAndOwner() const {
    if (!old_) return;
    std::ignore = fchown(temporary_.get(), -1, old_->st_gid);
    fchmod(temporary_.get(), old_->st_mode & ACCESSPERMS);
    std::ignore = fchown(temporary_.get(), old_->st_uid, -1);
  }

  std::string ChooseTemporaryPath() const {
    if (!file_.temporary_path.empty() && target_ == file_.path) return file_.temporary_path;
    const std::string stem = target_.filename().string().substr(0, kLongestStem);
    return target_.parent_path() / absl::StrCat(".", stem, ".", absl::Hex(std::random_device()()));
  }

  // For a file that may be written to but not replaced. The room is reserved first, so that a full
  // disk still leaves the file as it was.
  absl::Status CopyInPlace() const {
    const Descriptor file(open(target_.c_str(), O_WRONLY | O_CLOEXEC));
    struct stat old = {};
    if (!file.is_open() || fstat(file.get(), &old) != 0) return Failure();
    const off_t size = lseek(temporary_.get(), 0, SEEK_END);
    if (size > old.st_size) {
      if (const int error = posix_fallocate(file.get(), old.st_size, size - old.st_size)) {
        std::ignore = ftruncate(file.get(), old.st_size);
        return Failure(error);
      }
    }
    return CopyContent(temporary_, file) ? absl::OkStatus() : Failure();
  }

  absl::Status Failure(int error = errno) const { return CannotWrite(file_.path, error); }

  const FileToWrite& file_;
  std::optional<int> own_descriptor_;
  fs::path target_;                 // The name to replace.
  std::optional<struct stat> old_;  // Of the file that has this name now, if one has.
  Descriptor temporary_;
  std::string temporary_path_;  // Empty unless there is a file by that name to remove.
  bool in_memory_ = false;      // The temporary file is there, as the folder takes no new files.
};

absl::Status ReplaceAll(std::deque<PendingFile>& pending) {
  for (PendingFile& file : pending) ICE_RETURN_IF_ERROR(file.NameTemporary());
  for (PendingFile& file : pending) ICE_RETURN_IF_ERROR(file.Replace());
  for (const PendingFile& file : pending) file.SyncFolder();
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteFile(const FileToWrite& file) { return WriteFiles({&file, 1}); }

absl::Status WriteFiles(std::span<const FileToWrite> files) {
  // Signals wait while temporary files have names, which they would keep, and between the renames,
  // which would leave half of a set. But not while a pipe may block for ever.
  std::optional<HeldSignals> held;
  std::deque<PendingFile> pending;
  for (const FileToWrite& file : files) ICE_RETURN_IF_ERROR(pending.emplace_back(file).Open());
  if (std::ranges::any_of(pending, &PendingFile::has_temporary_name) &&
      std::ranges::none_of(pending, &PendingFile::is_stream)) {
    held.emplace();
  }
  for (const PendingFile& file : pending) ICE_RETURN_IF_ERROR(file.FillTemporary());
  // What a stream has taken cannot be taken back, so it comes once the temporary files are safe.
  for (const PendingFile& file : pending) ICE_RETURN_IF_ERROR(file.FillStream());
  if (!held) held.emplace();
  return ReplaceAll(pending);
}

absl::Status CheckCanWrite(const std::string& path) {
  const FileToWrite file = {path, nullptr};
  return PendingFile(file).Open();
}

bool HoldsData(const std::string& path) {
  struct stat file = {};
  return path != "-" && stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
         file.st_size > 0 && !StandsForOpenFile(FollowLinks(path));
}

bool AreOneFile(const std::string& path, const std::string& other_path) {
  std::error_code error;
  if (fs::equivalent(path, other_path, error)) return true;
  const auto resolve = [&](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(FollowLinks(name), error), error);
  };
  const fs::path resolved = resolve(path);
  return !resolved.empty() && resolved == resolve(other_path);
}

}  // namespace ice
