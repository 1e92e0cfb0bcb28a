// The bytes before the first section of a checkpoint. docs/internals/checkpoint-format.md has them.

#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace ice {

struct FileHeader {
  static constexpr uint32_t kVersion = 2;
  static constexpr uint64_t kBytes = 35;  // In that version.

  uint32_t version = kVersion;
  uint64_t first_section = kBytes;

  // The file was on the disk up to here, so a bad section before this offset is damage. A bad
  // section after it is a write that a crash interrupted.
  uint64_t synced_bytes = 0;
  uint64_t file_bytes = 0;
};

// Reads version 1 too. InvalidArgument for a file of another version or another program.
absl::StatusOr<FileHeader> ReadFileHeader(const std::string& path, int descriptor);

// Writes over the header in place. It lies within one sector, which a disk writes whole.
absl::Status WriteFileHeader(const std::string& path, int descriptor, uint64_t synced_bytes);

}  // namespace ice
