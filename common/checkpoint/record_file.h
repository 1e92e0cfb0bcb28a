// A file of records, which is whole or is refused. Numbers are little-endian.
//
//   "ice checkpoint\n"   the version (4 bytes)   one zstd frame with a checksum
//
// The frame holds each record after its length (4 bytes), and nothing follows it.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

struct ZSTD_CCtx_s;

namespace ice {

inline constexpr uint32_t kRecordFileVersion = 1;
inline constexpr size_t kMaxRecordBytes = size_t{1} << 30;

using RecordVisitor = absl::FunctionRef<absl::Status(absl::string_view record)>;

// Calls `visit` for each record, until it fails. The checksum comes last, so the records count only
// if this returns OK. NotFound when there is no such file; InvalidArgument, with its name, when it
// cannot be read, is damaged, or has another version.
absl::Status ReadRecords(const std::string& path, RecordVisitor visit);

// Writes beside `path`, and replaces it in one step that survives a power cut. Until then, and
// after any error, what was at `path` is untouched. Errors are DataLoss, and name the file.
//
// Costs about 1.5 MiB. Not thread-safe.
class RecordWriter {
 public:
  static absl::StatusOr<std::unique_ptr<RecordWriter>> Create(const std::string& path);

  RecordWriter(const RecordWriter&) = delete;
  RecordWriter& operator=(const RecordWriter&) = delete;
  ~RecordWriter();  // Removes what was not committed.

  // The first error is repeated by every later call.
  absl::Status Add(absl::string_view record);
  absl::Status Commit();

 private:
  explicit RecordWriter(const std::string& path);

  absl::Status Compress(absl::string_view bytes, bool last);
  absl::Status Replace();

  const std::string path_;
  const std::string draft_path_;
  int descriptor_ = -1;  // Of the draft, until it has replaced the file.
  ZSTD_CCtx_s* const compressor_;
  std::string buffer_;
  absl::Status status_;
};

}  // namespace ice
