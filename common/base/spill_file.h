#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace ice {

// Disk space for what does not fit in memory: blocks, which are used again once they are free.
// Their files have no names, so they vanish with the process, however that ends. Thread-safe.
class SpillFile {
 public:
  // Larger blocks need fewer seeks, and waste more at the end of short content.
  static constexpr size_t kBlockBytes = size_t{64} << 10;

  // Makes the folder if need be. InvalidArgument, with its name, if it cannot be written to.
  static absl::StatusOr<std::unique_ptr<SpillFile>> Create(const std::string& folder);

  // As Create(), but callers that name the same folder get the same file for as long as any of them
  // holds it. So the many searches of one puzzle take no more descriptors than one.
  static absl::StatusOr<std::shared_ptr<SpillFile>> Share(const std::string& folder);

  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile();

  // How much more it could hold now.
  uint64_t FreeBytes();

 private:
  friend class SpilledBytes;

  // The kernel lets one thread at a time write to a file, so the blocks are dealt among several.
  static constexpr size_t kStripes = 4;

  // Short content takes pages, which are cut from blocks. A block each would leave the files full
  // of holes, and some file systems take a millisecond for each hole to delete a file.
  static constexpr size_t kPageBytes = size_t{4} << 10;
  static constexpr size_t kPagesPerBlock = kBlockBytes / kPageBytes;

  explicit SpillFile(std::string folder) : folder_(std::move(folder)) {}

  // These two need the mutex. Pages are numbered as if every block were cut into them.
  uint32_t TakeBlock();
  uint64_t TakePage();

  void Free(std::span<const uint64_t> pages, std::span<const uint32_t> blocks);
  absl::Status Failure(int error_number) const;

  const std::string folder_;
  std::vector<int> stripes_;  // Descriptors.
  std::mutex mutex_;
  uint32_t blocks_ = 0;
  std::vector<uint32_t> free_blocks_;
  std::vector<uint64_t> free_pages_;
};

// Bytes in a spill file, which outlives them. A failure, such as a full disk, is DataLoss
// with the folder's name and the cause. Costs 4 bytes of memory a block. Not thread-safe.
class SpilledBytes {
 public:
  explicit SpilledBytes(SpillFile& file) : file_(file) {}
  SpilledBytes(const SpilledBytes&) = delete;
  SpilledBytes& operator=(const SpilledBytes&) = delete;
  ~SpilledBytes() { file_.Free(pages_, blocks_); }

  size_t size() const { return size_; }

  absl::Status Append(std::span<const char> bytes);

  // Fills `room` from `offset` on, all of which lies within size().
  absl::Status Read(size_t offset, std::span<char> room) const;

 private:
  void Reserve(size_t bytes);

  // Calls `transfer(file, bytes done, bytes wanted, place in the file)`, which is like pread().
  absl::Status Transfer(size_t offset, size_t bytes,
                        absl::FunctionRef<int64_t(int, size_t, size_t, int64_t)> transfer) const;

  SpillFile& file_;
  std::vector<uint64_t> pages_;  // The content begins in these, and goes on in the blocks.
  std::vector<uint32_t> blocks_;
  size_t size_ = 0;
};

}  // namespace ice
