#include "common/checkpoint/record_file.h"

#include <fcntl.h>
#include <unistd.h>
#include <zstd.h>

#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

static_assert(std::endian::native == std::endian::little, "lengths are copied as they lie");

constexpr absl::string_view kFileMagic = "ice checkpoint\n";
constexpr size_t kHeaderBytes = kFileMagic.size() + sizeof(uint32_t);

// The bulk of a large file is packed already, so a higher level would only cost time.
constexpr int kCompressionLevel = 1;

// A reader needs this much memory, and refuses a frame that asks for more.
constexpr int kWindowLog = 17;

constexpr size_t kFileBufferBytes = size_t{1} << 17;

// In the byte after a frame's magic number.
constexpr char kHasChecksum = 0x04;

std::string BytesOf(uint32_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

uint32_t NumberAtFront(absl::string_view bytes) {
  uint32_t number = 0;
  std::memcpy(&number, bytes.data(), sizeof(number));
  return number;
}

std::string SystemCause() { return std::generic_category().message(errno); }

absl::Status WriteFailure(const std::string& path) {
  return absl::DataLossError(absl::StrCat("cannot write ", path, ": ", SystemCause()));
}

class RecordParser {
 public:
  RecordParser(const std::string& path, int descriptor) : path_(path), descriptor_(descriptor) {}

  absl::Status Parse(RecordVisitor visit) {
    ICE_RETURN_IF_ERROR(TakeHeader());
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
    if (context == nullptr) return absl::ResourceExhaustedError("out of memory");
    ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, kWindowLog);
    std::string plain(kFileBufferBytes, '\0');
    for (size_t wanted = 1; wanted != 0;) {
      if (in_.pos == in_.size) ICE_RETURN_IF_ERROR(Refill());
      if (in_.size == 0) return Damaged("it is cut short");
      ZSTD_outBuffer out = {plain.data(), plain.size(), 0};
      wanted = ZSTD_decompressStream(context.get(), &out, &in_);
      if (ZSTD_isError(wanted)) return Damaged(ZSTD_getErrorName(wanted));
      pending_.append(plain, 0, out.pos);
      ICE_RETURN_IF_ERROR(VisitPending(visit));
    }
    if (in_.pos == in_.size) ICE_RETURN_IF_ERROR(Refill());
    return in_.size == 0 && pending_.empty() ? absl::OkStatus() : Damaged("its end is wrong");
  }

 private:
  absl::Status TakeHeader() {
    ICE_RETURN_IF_ERROR(Refill());
    const absl::string_view front(packed_.data(), in_.size);
    if (!absl::StartsWith(front, kFileMagic)) {
      return absl::InvalidArgumentError(absl::StrCat(path_, " is not a checkpoint"));
    }
    if (front.size() <= kHeaderBytes + sizeof(uint32_t)) return Damaged("it is cut short");
    if (const uint32_t version = NumberAtFront(front.substr(kFileMagic.size()));
        version != kRecordFileVersion) {
      return absl::InvalidArgumentError(absl::StrCat(path_, " is a checkpoint of version ", version,
                                                     ", and this program reads version ",
                                                     kRecordFileVersion));
    }
    if (NumberAtFront(front.substr(kHeaderBytes)) != ZSTD_MAGICNUMBER ||
        (front[kHeaderBytes + sizeof(uint32_t)] & kHasChecksum) == 0) {
      return Damaged("it has no checksum");
    }
    in_.pos = kHeaderBytes;
    return absl::OkStatus();
  }

  absl::Status Refill() {
    ssize_t got = -1;
    do {
      got = read(descriptor_, packed_.data(), packed_.size());
    } while (got < 0 && errno == EINTR);
    if (got < 0) {
      return absl::InvalidArgumentError(absl::StrCat("cannot read ", path_, ": ", SystemCause()));
    }
    in_ = {packed_.data(), static_cast<size_t>(got), 0};
    return absl::OkStatus();
  }

  absl::Status VisitPending(RecordVisitor visit) {
    absl::string_view rest = pending_;
    while (rest.size() >= sizeof(uint32_t)) {
      const size_t size = NumberAtFront(rest);
      if (size > kMaxRecordBytes) return Damaged("a record is too long");
      if (rest.size() < sizeof(uint32_t) + size) break;
      ICE_RETURN_IF_ERROR(visit(rest.substr(sizeof(uint32_t), size)));
      rest.remove_prefix(sizeof(uint32_t) + size);
    }
    pending_.erase(0, pending_.size() - rest.size());
    return absl::OkStatus();
  }

  absl::Status Damaged(absl::string_view cause) const {
    return absl::InvalidArgumentError(absl::StrCat(path_, " is damaged: ", cause));
  }

  const std::string& path_;
  const int descriptor_;
  std::string packed_ = std::string(kFileBufferBytes, '\0');
  ZSTD_inBuffer in_ = {};
  std::string pending_;  // Unpacked, but not yet a whole record.
};

}  // namespace

absl::Status ReadRecords(const std::string& path, RecordVisitor visit) {
  // Without O_NONBLOCK, a named pipe in the file's place would wait for a writer.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) {
    const auto code =
        errno == ENOENT ? absl::StatusCode::kNotFound : absl::StatusCode::kInvalidArgument;
    return {code, absl::StrCat("cannot read ", path, ": ", SystemCause())};
  }
  const absl::Cleanup close_file = [descriptor] { close(descriptor); };
  return RecordParser(path, descriptor).Parse(visit);
}

absl::StatusOr<std::unique_ptr<RecordWriter>> RecordWriter::Create(const std::string& path) {
  std::unique_ptr<RecordWriter> writer(new RecordWriter(path));
  if (writer->compressor_ == nullptr) return absl::ResourceExhaustedError("out of memory");
  ZSTD_CCtx_setParameter(writer->compressor_, ZSTD_c_compressionLevel, kCompressionLevel);
  ZSTD_CCtx_setParameter(writer->compressor_, ZSTD_c_windowLog, kWindowLog);
  ZSTD_CCtx_setParameter(writer->compressor_, ZSTD_c_checksumFlag, 1);
  const std::string& draft = writer->draft_path_;
  unlink(draft.c_str());  // A killed writer's.
  writer->descriptor_ = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (writer->descriptor_ < 0) return WriteFailure(draft);
  ICE_RETURN_IF_ERROR(
      WriteAll(writer->descriptor_, absl::StrCat(kFileMagic, BytesOf(kRecordFileVersion)), draft));
  return writer;
}

RecordWriter::RecordWriter(const std::string& path)
    : path_(path),
      draft_path_(path + ".new"),
      compressor_(ZSTD_createCCtx()),
      buffer_(kFileBufferBytes, '\0') {}

RecordWriter::~RecordWriter() {
  ZSTD_freeCCtx(compressor_);
  if (descriptor_ < 0) return;
  close(descriptor_);
  unlink(draft_path_.c_str());
}

absl::Status RecordWriter::Add(absl::string_view record) {
  if (record.size() > kMaxRecordBytes) {
    status_.Update(absl::DataLossError(absl::StrCat("cannot write ", path_, ": it is too large")));
  }
  if (status_.ok()) status_ = Compress(BytesOf(record.size()), false);
  if (status_.ok()) status_ = Compress(record, false);
  return status_;
}

absl::Status RecordWriter::Commit() {
  if (status_.ok()) status_ = Compress({}, true);
  if (status_.ok()) status_ = Replace();
  return status_;
}

absl::Status RecordWriter::Compress(absl::string_view bytes, bool last) {
  ZSTD_inBuffer in = {bytes.data(), bytes.size(), 0};
  size_t unflushed = 0;
  do {
    ZSTD_outBuffer out = {buffer_.data(), buffer_.size(), 0};
    unflushed = ZSTD_compressStream2(compressor_, &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(unflushed)) {
      return absl::DataLossError(
          absl::StrCat("cannot write ", draft_path_, ": ", ZSTD_getErrorName(unflushed)));
    }
    ICE_RETURN_IF_ERROR(WriteAll(descriptor_, {buffer_.data(), out.pos}, draft_path_));
  } while (last ? unflushed != 0 : in.pos != in.size);
  return absl::OkStatus();
}

absl::Status RecordWriter::Replace() {
  if (fsync(descriptor_) != 0) return WriteFailure(draft_path_);
  if (std::rename(draft_path_.c_str(), path_.c_str()) != 0) return WriteFailure(path_);
  close(std::exchange(descriptor_, -1));
  // If the folder cannot be synced, a power cut leaves the older file, which is whole as well.
  const std::filesystem::path folder = std::filesystem::path(path_).remove_filename() / ".";
  if (const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
    fsync(descriptor);
    close(descriptor);
  }
  return absl::OkStatus();
}

}  // namespace ice
