#include "common/proof/certificate/position_list.h"

#include <fcntl.h>
#include <unistd.h>
#include <zstd.h>

#include <cerrno>
#include <cstdlib>
#include <limits>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr size_t kMostBytesHeld = size_t{1} << 20;

// Higher levels take twice as long for a few per cent.
constexpr int kCompressionLevel = 1;

std::string ScratchFolder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

std::string ScratchName() { return absl::StrCat("the proof's positions in ", ScratchFolder()); }

absl::StatusOr<int> OpenScratchFile() {
  std::string path = ScratchFolder() + "/ice-positions-XXXXXX";
  const int file = mkostemp(path.data(), O_CLOEXEC);
  if (const int error = errno; file < 0) return CannotWrite(ScratchName(), error);
  unlink(path.c_str());
  return file;
}

}  // namespace

absl::StatusOr<std::string> CompressFrame(absl::string_view text) {
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> zstd(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!zstd) return absl::ResourceExhaustedError("the system is out of memory");
  ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_compressionLevel, kCompressionLevel);
  ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(text.size()), '\0');
  const size_t size =
      ZSTD_compress2(zstd.get(), frame.data(), frame.size(), text.data(), text.size());
  if (ZSTD_isError(size) != 0) return absl::ResourceExhaustedError(ZSTD_getErrorName(size));
  return frame.substr(0, size);
}

PositionList::~PositionList() {
  if (file_ >= 0) close(file_);
}

absl::Status PositionList::Append(PositionBlock block) {
  if (block.count <= 0) return absl::OkStatus();
  if (block.count > std::numeric_limits<int64_t>::max() - count_) {
    return absl::DataLossError("the search's positions are damaged");
  }
  count_ += block.count;
  bytes_ += block.frame.size();
  if (bytes_ <= kMostBytesHeld) {
    held_.push_back(std::move(block));
    return absl::OkStatus();
  }
  if (file_ < 0) {
    ICE_ASSIGN_OR_RETURN(file_, OpenScratchFile());
  }
  stored_.push_back({block.count, block.frame.size()});
  return WriteAll(file_, block.frame, ScratchName());
}

absl::Status PositionList::ForEachBlock(
    absl::FunctionRef<absl::Status(const PositionBlock&)> visit) const {
  for (const PositionBlock& block : held_) ICE_RETURN_IF_ERROR(visit(block));
  PositionBlock block;
  off_t offset = 0;
  for (const Stored stored : stored_) {
    block.count = stored.count;
    block.frame.resize(stored.bytes);
    if (pread(file_, block.frame.data(), stored.bytes, offset) != std::ssize(block.frame)) {
      return absl::DataLossError(absl::StrCat("cannot read ", ScratchName()));
    }
    offset += std::ssize(block.frame);
    ICE_RETURN_IF_ERROR(visit(block));
  }
  return absl::OkStatus();
}

}  // namespace ice
