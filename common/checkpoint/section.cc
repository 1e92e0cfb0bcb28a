#include "common/checkpoint/section.h"

#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"

namespace ice {
namespace {

// The bulk of a large section is packed already, so a higher level would only cost time.
constexpr int kCompressionLevel = 1;

// A reader needs this much memory, and refuses a section that asks for more.
constexpr int kWindowLog = 17;

constexpr size_t kSectionBufferBytes = size_t{1} << 17;

// Unpacking in small steps keeps a small section from clearing a large buffer.
constexpr size_t kUnpackedPerStep = size_t{1} << 14;

// The byte after a zstd frame's magic number has this bit.
constexpr char kHasChecksum = 0x04;

template <typename Context>
Context* Allocated(Context* context) {
  if (context == nullptr) throw std::bad_alloc();
  return context;
}

}  // namespace

absl::Status DamagedFile(absl::string_view path, absl::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(path, " is damaged: ", cause));
}

absl::Status CannotRead(absl::string_view path, int error_number) {
  return absl::NotFoundError(
      absl::StrCat("cannot read ", path, ": ", std::generic_category().message(error_number)));
}

SectionReader::SectionReader(std::string path, int descriptor, uint64_t begin, uint64_t end)
    : path_(std::move(path)),
      descriptor_(descriptor),
      end_(end),
      context_(Allocated(ZSTD_createDCtx()), ZSTD_freeDCtx),
      fetched_to_(begin) {
  ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, kWindowLog);
}

absl::Status SectionReader::Read(RecordSink visit) {
  if (unread_.size() <= sizeof(uint32_t)) ICE_RETURN_IF_ERROR(Fetch());
  if (unread_.size() <= sizeof(uint32_t)) return DamagedFile(path_, "it is cut short");
  if (FixedAtFront<uint32_t>(unread_) != ZSTD_MAGICNUMBER ||
      (unread_[sizeof(uint32_t)] & kHasChecksum) == 0) {
    return DamagedFile(path_, "a part of it has no checksum");
  }
  for (size_t wanted = 1; wanted != 0;) {
    if (unread_.empty()) ICE_RETURN_IF_ERROR(Fetch());
    if (unread_.empty()) return DamagedFile(path_, "it is cut short");
    const size_t held = plain_.size();
    plain_.resize(held + kUnpackedPerStep);
    ZSTD_inBuffer in = {unread_.data(), unread_.size(), 0};
    ZSTD_outBuffer out = {plain_.data(), plain_.size(), held};
    wanted = ZSTD_decompressStream(context_.get(), &out, &in);
    if (ZSTD_isError(wanted)) return DamagedFile(path_, ZSTD_getErrorName(wanted));
    unread_.remove_prefix(in.pos);
    plain_.resize(out.pos);
    ICE_RETURN_IF_ERROR(VisitWholeRecords(visit));
  }
  return plain_.empty() ? absl::OkStatus() : DamagedFile(path_, "a record is cut short");
}

// Fills the buffer, starting with the bytes that are still unread.
absl::Status SectionReader::Fetch() {
  const uint64_t from = offset();
  packed_.resize(std::min<uint64_t>(kSectionBufferBytes, end_ - from));
  const ssize_t got = pread(descriptor_, packed_.data(), packed_.size(), static_cast<off_t>(from));
  if (got < 0) return CannotRead(path_, errno);
  unread_ = {packed_.data(), static_cast<size_t>(got)};
  fetched_to_ = from + got;
  return absl::OkStatus();
}

absl::Status SectionReader::VisitWholeRecords(RecordSink visit) {
  absl::string_view rest = plain_;
  while (rest.size() >= sizeof(uint32_t)) {
    const size_t size = FixedAtFront<uint32_t>(rest);
    if (size > kMaxRecordBytes) return DamagedFile(path_, "a record is too long");
    if (rest.size() < sizeof(uint32_t) + size) break;
    ICE_RETURN_IF_ERROR(visit(rest.substr(sizeof(uint32_t), size)));
    rest.remove_prefix(sizeof(uint32_t) + size);
  }
  plain_.erase(0, plain_.size() - rest.size());
  return absl::OkStatus();
}

SectionWriter::SectionWriter(std::string path)
    : path_(std::move(path)),
      context_(Allocated(ZSTD_createCCtx()), ZSTD_freeCCtx),
      packed_(kSectionBufferBytes, '\0') {
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, kCompressionLevel);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_windowLog, kWindowLog);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

void SectionWriter::Begin(int descriptor) {
  ZSTD_CCtx_reset(context_.get(), ZSTD_reset_session_only);
  descriptor_ = descriptor;
}

absl::Status SectionWriter::Add(absl::string_view record) {
  if (record.size() > kMaxRecordBytes) return CannotWrite(path_, EFBIG);
  ICE_RETURN_IF_ERROR(Compress(FixedBytes<uint32_t>(record.size()), /*last=*/false));
  return Compress(record, /*last=*/false);
}

absl::Status SectionWriter::End() { return Compress({}, /*last=*/true); }

absl::Status SectionWriter::Compress(absl::string_view bytes, bool last) {
  ZSTD_inBuffer in = {bytes.data(), bytes.size(), 0};
  size_t unflushed = 0;
  do {
    ZSTD_outBuffer out = {packed_.data(), packed_.size(), 0};
    unflushed =
        ZSTD_compressStream2(context_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(unflushed)) {
      return absl::DataLossError(
          absl::StrCat("cannot write ", path_, ": ", ZSTD_getErrorName(unflushed)));
    }
    ICE_RETURN_IF_ERROR(WriteAll(descriptor_, {packed_.data(), out.pos}, path_));
  } while (last ? unflushed != 0 : in.pos != in.size);
  return absl::OkStatus();
}

}  // namespace ice
