#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice {

// One zstd frame that holds `text`, with a checksum.
absl::StatusOr<std::string> CompressFrame(absl::string_view text);

// Some lines of a certificate's positions, as one zstd frame of at most about 2 MiB.
struct PositionBlock {
  int64_t count = 0;
  std::string frame;
};

// The positions of a search that ran dry, on their way into a certificate.
//
// The first megabyte stays in memory, and the rest goes to a file without a name in TMPDIR, which
// vanishes with the list or the process. Thread-safe once nothing more is appended.
class PositionList {
 public:
  PositionList() = default;
  PositionList(const PositionList&) = delete;
  PositionList& operator=(const PositionList&) = delete;
  ~PositionList();

  // DataLoss when the file cannot be written.
  absl::Status Append(PositionBlock block);

  int64_t count() const { return count_; }
  size_t bytes() const { return bytes_; }

  // In order, until `visit` fails.
  absl::Status ForEachBlock(absl::FunctionRef<absl::Status(const PositionBlock&)> visit) const;

 private:
  struct Stored {
    int64_t count = 0;
    size_t bytes = 0;
  };

  std::vector<PositionBlock> held_;
  std::vector<Stored> stored_;
  int file_ = -1;
  int64_t count_ = 0;
  size_t bytes_ = 0;
};

}  // namespace ice
