#include "common/checkpoint/lock_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "common/base/limits.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

// A run that was just killed holds its lock until its memory is freed.
constexpr absl::Duration kLockPatience = absl::Seconds(1);

// The last holder may have removed the file between our opening and our locking it.
bool IsStillAt(const std::string& path, const Descriptor& file) {
  struct stat opened = {};
  struct stat named = {};
  return fstat(file.get(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

absl::StatusOr<LockFile> LockFile::Take(std::string path) {
  for (const absl::Time give_up = Now() + kLockPatience; Now() < give_up;) {
    Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file.is_open()) return absl::InvalidArgumentError(std::generic_category().message(errno));
    // A file system without locks fails in another way, and is used all the same.
    const bool busy = flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!busy && IsStillAt(path, file)) return LockFile(std::move(path), std::move(file));
    SleepFor(kLockPatience / 100, {});
  }
  return absl::InvalidArgumentError("another run is using it");
}

LockFile::LockFile(std::string path, Descriptor file)
    : path_(std::move(path)), file_(std::move(file)) {}

LockFile::~LockFile() {
  if (file_.is_open()) unlink(path_.c_str());
}

}  // namespace ice
