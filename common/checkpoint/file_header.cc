#include "common/checkpoint/file_header.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/output.h"
#include "common/checkpoint/fields.h"
#include "common/checkpoint/section.h"

namespace ice {
namespace {

constexpr absl::string_view kFileMagic = "ice checkpoint\n";
constexpr uint64_t kVersion1HeaderBytes = kFileMagic.size() + sizeof(uint32_t);
static_assert(FileHeader::kBytes == kVersion1HeaderBytes + 2 * sizeof(uint64_t));

}  // namespace

absl::StatusOr<FileHeader> ReadFileHeader(const std::string& path, int descriptor) {
  struct stat file = {};
  std::array<char, FileHeader::kBytes> bytes = {};
  const ssize_t got = pread(descriptor, bytes.data(), bytes.size(), 0);
  if (got < 0 || fstat(descriptor, &file) != 0) return CannotRead(path, errno);
  absl::string_view rest(bytes.data(), bytes.size());
  if (!absl::ConsumePrefix(&rest, kFileMagic)) {
    return absl::InvalidArgumentError(absl::StrCat(path, " is not a checkpoint"));
  }
  if (got < std::ssize(bytes)) return DamagedFile(path, "it is cut short");

  const auto version = FixedAtFront<uint32_t>(rest);
  const uint64_t size = file.st_size;
  if (version == 1) return FileHeader{version, kVersion1HeaderBytes, size, size};
  if (version != FileHeader::kVersion) {
    return absl::InvalidArgumentError(absl::StrCat(path, " is a checkpoint of version ", version,
                                                   ", and this program reads up to version ",
                                                   FileHeader::kVersion));
  }
  rest.remove_prefix(sizeof(version));
  const auto synced = FixedAtFront<uint64_t>(rest);
  if (~synced != FixedAtFront<uint64_t>(rest.substr(sizeof(synced)))) {
    return DamagedFile(path, "its header is wrong");
  }
  if (synced > size) return DamagedFile(path, "it is cut short");
  return FileHeader{.synced_bytes = synced, .file_bytes = size};
}

absl::Status WriteFileHeader(const std::string& path, int descriptor, uint64_t synced_bytes) {
  if (lseek(descriptor, 0, SEEK_SET) < 0) return CannotWrite(path, errno);
  return WriteAll(descriptor,
                  absl::StrCat(kFileMagic, FixedBytes(FileHeader::kVersion),
                               FixedBytes(synced_bytes), FixedBytes(~synced_bytes)),
                  path);
}

}  // namespace ice
