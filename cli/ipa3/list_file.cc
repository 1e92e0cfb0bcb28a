#include "cli/ipa3/list_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/ipa3/options.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"

namespace ice::polyomino {
namespace {

constexpr uint64_t kBytesPerRead = uint64_t{1} << 18;

// Added to a bookmark's checksum once standard error has gone to the file too.
constexpr uint64_t kTookMessages = uint64_t{1} << 32;

bool OutputTakesMessages() {
  struct stat output = {};
  struct stat messages = {};
  return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &messages) == 0 &&
         output.st_dev == messages.st_dev && output.st_ino == messages.st_ino;
}

absl::Status ListFileError(absl::string_view action) {
  return absl::DataLossError(
      absl::StrCat("cannot ", action, " standard output: ", std::strerror(errno)));
}

// Returns the file's length.
absl::StatusOr<uint64_t> SeekToEnd() {
  const off_t end = lseek(STDOUT_FILENO, 0, SEEK_END);
  if (end < 0) return ListFileError("seek in");
  return end;
}

// A message, or a line of --stats.
bool IsOwnMessage(absl::string_view line) {
  constexpr auto kStatistics =
      std::to_array<absl::string_view>({"pieces: ", "seconds: ", "batches on "});
  const auto begins_with = [line](absl::string_view words) {
    return absl::StartsWith(line, words);
  };
  return begins_with(absl::StrCat(kProgram, ": ")) || std::ranges::any_of(kStatistics, begins_with);
}

}  // namespace

void ListFile::Prefix::Extend(absl::string_view bytes) {
  if (bytes.empty()) return;  // A null pointer would reset the checksum.
  length += bytes.size();
  checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

absl::StatusOr<ListFile> ListFile::Open() {
  struct stat file = {};
  if (fstat(STDOUT_FILENO, &file) != 0) return ListFileError("examine");
  if (!S_ISREG(file.st_mode)) {
    return absl::InvalidArgumentError(
        "a list with --checkpoint must go to a file: end the command with >> FILE");
  }
  Descriptor reader(open("/dev/stdout", O_RDONLY | O_CLOEXEC));
  if (!reader.is_open()) return ListFileError("read back");
  ICE_RETURN_IF_ERROR(SeekToEnd().status());
  return ListFile(std::move(reader));
}

ListFile::ListFile(Descriptor reader)
    : reader_(std::move(reader)), takes_messages_(OutputTakesMessages()) {}

absl::StatusOr<bool> ListFile::Resume(absl::string_view bookmark) {
  FieldReader fields(bookmark);
  const uint64_t length = fields.Number(INT64_MAX);
  const uint64_t checksum = fields.Number();
  ICE_ASSIGN_OR_RETURN(const uint64_t file_length, SeekToEnd());
  if (file_length == 0) return length == 0;

  ICE_ASSIGN_OR_RETURN(bookmarked_, ReadOn({}, length));
  bool same = bookmarked_.checksum == checksum % kTookMessages;
  takes_messages_ |= checksum >= kTookMessages;
  if (!fields.finished()) {
    // A bookmark of version 1 has an inode in place of the checksum, and then the file's last
    // bytes. It does not say where the messages went.
    takes_messages_ = true;
    const absl::string_view last = fields.Bytes();
    ICE_ASSIGN_OR_RETURN(const std::string found,
                         ReadAt(length - std::min<uint64_t>(length, last.size()), last.size()));
    same = found == last;
  }
  if (!fields.finished() || bookmarked_.length != length || !same) {
    return absl::InvalidArgumentError(
        absl::StrCat("standard output does not begin with the ", length,
                     " bytes that the checkpoint has listed; append to that file with >>"));
  }
  printed_ = bookmarked_;
  comparing_ = true;
  return true;
}

absl::Status ListFile::Print(absl::string_view text) {
  if (comparing_) ICE_RETURN_IF_ERROR(SkipWhatIsThere(text));
  printed_.Extend(text);
  return ice::Print(text);
}

absl::Status ListFile::SkipWhatIsThere(absl::string_view& text) {
  ICE_ASSIGN_OR_RETURN(const std::string there, ReadAt(printed_.length, text.size()));
  const size_t same = std::ranges::mismatch(there, text).in1 - there.begin();
  printed_.Extend(text.substr(0, same));
  text.remove_prefix(same);
  if (same < there.size()) ICE_RETURN_IF_ERROR(DropOwnMessages());
  if (text.empty()) return absl::OkStatus();
  comparing_ = false;
  return SeekToEnd().status();
}

// Under nohup or `2>&1`, the file ends with what the last run said as it stopped.
absl::Status ListFile::DropOwnMessages() {
  ICE_ASSIGN_OR_RETURN(const std::string rest, ReadAt(printed_.length, kBytesPerRead));
  const std::vector<absl::string_view> lines = absl::StrSplit(rest, '\n');
  if (!takes_messages_ || rest.size() == kBytesPerRead || !lines.back().empty() ||
      !std::all_of(lines.begin(), lines.end() - 1, IsOwnMessage)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "after its first ", printed_.length, " bytes, standard output holds something other than ",
        "this list; keep what you need of that, run 'truncate -s ", printed_.length,
        " FILE', and give the same command again"));
  }
  if (ftruncate(STDOUT_FILENO, static_cast<off_t>(printed_.length)) == 0) return absl::OkStatus();
  return ListFileError("shorten");
}

absl::StatusOr<std::string> ListFile::Bookmark() {
  ICE_RETURN_IF_ERROR(SyncOutput());
  ICE_ASSIGN_OR_RETURN(const uint64_t length, SeekToEnd());
  if (length < printed_.length) {
    return absl::DataLossError("standard output was cut short while the list was being written");
  }
  // The file held something before the list began, or has taken messages too.
  if (length > printed_.length && !comparing_) {
    ICE_ASSIGN_OR_RETURN(printed_, ReadOn(bookmarked_, length));
  }
  bookmarked_ = printed_;
  std::string bookmark;
  PutNumber(bookmarked_.length, bookmark);
  PutNumber(bookmarked_.checksum + (takes_messages_ ? kTookMessages : 0), bookmark);
  return bookmark;
}

absl::StatusOr<std::string> ListFile::ReadAt(uint64_t offset, uint64_t bytes) const {
  std::string text(bytes, '\0');
  const ssize_t got = pread(reader_.get(), text.data(), bytes, static_cast<off_t>(offset));
  if (got < 0) return ListFileError("read back");
  text.resize(got);
  return text;
}

// Extends a prefix to `length`, or to the end of the file.
absl::StatusOr<ListFile::Prefix> ListFile::ReadOn(Prefix prefix, uint64_t length) const {
  while (prefix.length < length) {
    ICE_ASSIGN_OR_RETURN(const std::string bytes,
                         ReadAt(prefix.length, std::min(length - prefix.length, kBytesPerRead)));
    if (bytes.empty()) break;
    prefix.Extend(bytes);
  }
  return prefix;
}

}  // namespace ice::polyomino
