#include "cli/ipa3/list_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"

namespace ice::polyomino {
namespace {

// A mark holds the bytes before it, enough for several pieces: a list has none of them twice.
constexpr uint64_t kMarkedBytes = 4096;

absl::Status ListFileError(absl::string_view action) {
  return absl::DataLossError(
      absl::StrCat("cannot ", action, " standard output: ", std::strerror(errno)));
}

absl::StatusOr<struct stat> StatListFile() {
  struct stat file = {};
  if (fstat(STDOUT_FILENO, &file) != 0) return ListFileError("examine");
  return file;
}

// The shell opened the file for writing only.
absl::StatusOr<std::string> BytesBefore(uint64_t end) {
  const int descriptor = open("/dev/stdout", O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return ListFileError("read back");
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  std::string bytes(std::min(end, kMarkedBytes), '\0');
  const ssize_t got =
      pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(end - bytes.size()));
  if (got < 0) return ListFileError("read back");
  bytes.resize(got);
  return bytes;
}

absl::Status SeekToEnd() {
  return lseek(STDOUT_FILENO, 0, SEEK_END) < 0 ? ListFileError("seek in") : absl::OkStatus();
}

}  // namespace

absl::Status CheckListFile() {
  ICE_ASSIGN_OR_RETURN(const struct stat file, StatListFile());
  if (S_ISREG(file.st_mode)) return SeekToEnd();
  return absl::InvalidArgumentError(
      "a list with --checkpoint must go to a file: end the command with >> FILE");
}

absl::StatusOr<std::string> MarkListFile() {
  if (fsync(STDOUT_FILENO) != 0) return ListFileError("write to");
  ICE_ASSIGN_OR_RETURN(const struct stat file, StatListFile());
  ICE_ASSIGN_OR_RETURN(const std::string bytes, BytesBefore(file.st_size));
  std::string mark;
  PutNumber(file.st_size, mark);
  PutNumber(file.st_ino, mark);
  PutBytes(bytes, mark);
  return mark;
}

absl::StatusOr<bool> RewindListFile(absl::string_view mark) {
  FieldReader fields(mark);
  const uint64_t length = fields.Number(INT64_MAX);
  const uint64_t inode = fields.Number();
  const absl::string_view expected = fields.Bytes();
  ICE_ASSIGN_OR_RETURN(const struct stat file, StatListFile());
  if (file.st_size == 0) return length == 0;
  ICE_ASSIGN_OR_RETURN(const std::string bytes, BytesBefore(length));

  // A file may have been moved or copied, so its inode matters only when there are no bytes to
  // tell.
  if (!fields.finished() || bytes != expected || (length == 0 && file.st_ino != inode)) {
    return absl::InvalidArgumentError(
        absl::StrCat("standard output does not begin with the ", length,
                     " bytes that the checkpoint has listed; append to that file with >>"));
  }
  if (ftruncate(STDOUT_FILENO, static_cast<off_t>(length)) != 0) return ListFileError("shorten");
  ICE_RETURN_IF_ERROR(SeekToEnd());
  return true;
}

}  // namespace ice::polyomino
