#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "common/base/spill_file.h"

namespace ice {

// SpilledBytes that come back as they were written, or not at all.
//
// A spill file is never synced, so a write can fail after it has been accepted, as on a full disk
// behind NFS. The bytes then read as zeros or as what was there before, and lost states or
// positions would make a count too low, or a puzzle look impossible. Costs 4 bytes of memory for
// each block of the file. Not thread-safe.
class CheckedSpill {
 public:
  explicit CheckedSpill(SpillFile& file) : bytes_(file) {}

  size_t size() const { return bytes_.size(); }

  absl::Status Append(std::span<const char> bytes);

  // Fills `room` from `offset` on. Each end of that stretch is a multiple of
  // SpillFile::kBlockBytes, or is size(). DataLoss if the bytes have changed.
  absl::Status Read(size_t offset, std::span<char> room) const;

 private:
  SpilledBytes bytes_;
  std::vector<uint32_t> checksums_;  // For each block's worth of the bytes.
};

}  // namespace ice
