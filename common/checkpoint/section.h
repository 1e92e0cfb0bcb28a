// A section is a list of records that is read back whole or is refused: one zstd frame with a
// checksum, which holds each record after its length (4 bytes, little-endian).

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace ice {

inline constexpr size_t kMaxRecordBytes = size_t{1} << 30;

// Takes one record. An error ends the reading or writing, and is passed on.
using RecordSink = absl::FunctionRef<absl::Status(absl::string_view record)>;

// Both give exit status 2. Damage is InvalidArgument, and a failure to read is NotFound.
absl::Status DamagedFile(absl::string_view path, absl::string_view cause);
absl::Status CannotRead(absl::string_view path, int error_number);

// Reads one section after another. It leaves the descriptor's offset alone, so that several readers
// and a writer can share a file. Costs about 0.5 MiB and the longest record. Not thread-safe.
class SectionReader {
 public:
  // The sections lie between the offsets `begin` and `end`. `path` is for errors.
  SectionReader(std::string path, int descriptor, uint64_t begin, uint64_t end);

  // Visits the records of the next section. The checksum comes last, so they count only if this
  // returns OK. After an error the reader is of no more use.
  absl::Status Read(RecordSink visit);

  // Where the next section begins.
  uint64_t offset() const { return fetched_to_ - unread_.size(); }

 private:
  absl::Status Fetch();
  absl::Status VisitWholeRecords(RecordSink visit);

  const std::string path_;
  const int descriptor_;
  const uint64_t end_;
  const std::unique_ptr<ZSTD_DCtx_s, size_t (*)(ZSTD_DCtx_s*)> context_;
  uint64_t fetched_to_;
  std::string packed_;
  absl::string_view unread_;  // The rest of `packed_`.
  std::string plain_;         // Unpacked, but not yet a whole record.
};

// Writes one section after another. Costs about 1.5 MiB. Not thread-safe.
class SectionWriter {
 public:
  // `path` is for errors, which are DataLoss.
  explicit SectionWriter(std::string path);

  // Starts a section at the descriptor's offset, and forgets one that was not ended.
  void Begin(int descriptor);
  absl::Status Add(absl::string_view record);
  absl::Status End();

 private:
  absl::Status Compress(absl::string_view bytes, bool last);

  const std::string path_;
  const std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s*)> context_;
  int descriptor_ = -1;
  std::string packed_;
};

}  // namespace ice
