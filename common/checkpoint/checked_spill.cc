#include "common/checkpoint/checked_spill.h"

#include <zlib.h>

#include <algorithm>

#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr size_t kCheckedBytes = SpillFile::kBlockBytes;

uint32_t ExtendChecksum(uint32_t checksum, std::span<const char> bytes) {
  return crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace

absl::Status CheckedSpill::Append(std::span<const char> bytes) {
  size_t offset = size();
  ICE_RETURN_IF_ERROR(bytes_.Append(bytes));
  while (!bytes.empty()) {
    if (offset % kCheckedBytes == 0) checksums_.push_back(0);
    const size_t taken = std::min(bytes.size(), kCheckedBytes - offset % kCheckedBytes);
    checksums_.back() = ExtendChecksum(checksums_.back(), bytes.first(taken));
    bytes = bytes.subspan(taken);
    offset += taken;
  }
  return absl::OkStatus();
}

absl::Status CheckedSpill::Read(size_t offset, std::span<char> room) const {
  for (; !room.empty(); offset += kCheckedBytes) {
    const std::span<char> block = room.first(std::min(room.size(), kCheckedBytes));
    ICE_RETURN_IF_ERROR(bytes_.Read(offset, block));
    if (ExtendChecksum(0, block) != checksums_[offset / kCheckedBytes]) {
      return absl::DataLossError(
          "the spill folder gave back other bytes than were written; its disk may be full");
    }
    room = room.subspan(block.size());
  }
  return absl::OkStatus();
}

}  // namespace ice
