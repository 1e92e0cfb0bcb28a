#include "common/base/spill_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"

namespace ice {

absl::StatusOr<std::unique_ptr<SpillFile>> SpillFile::Create(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  std::unique_ptr<SpillFile> file(new SpillFile(folder));
  while (!error) {
    if (file->stripes_.size() == kStripes) return file;
    std::string path = folder + "/ice-spill-XXXXXX";
    if (const int descriptor = mkostemp(path.data(), O_CLOEXEC); descriptor >= 0) {
      unlink(path.c_str());
      file->stripes_.push_back(descriptor);
    } else {
      error.assign(errno, std::generic_category());
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat("cannot spill to ", folder, ": ", error.message()));
}

absl::StatusOr<std::shared_ptr<SpillFile>> SpillFile::Share(const std::string& folder) {
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<SpillFile>> by_folder;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<SpillFile> file = by_folder[folder].lock();
  if (file == nullptr) {
    ICE_ASSIGN_OR_RETURN(file, Create(folder));
    by_folder[folder] = file;
  }
  return file;
}

SpillFile::~SpillFile() {
  for (const int descriptor : stripes_) close(descriptor);
}

uint64_t SpillFile::FreeBytes() {
  std::error_code unknown;  // The space is then the greatest number.
  const uint64_t on_disk = std::filesystem::space(folder_, unknown).available;
  const std::scoped_lock lock(mutex_);
  return unknown ? on_disk : on_disk + free_blocks_.size() * kBlockBytes;
}

// The block that was freed last is the likeliest to be in the kernel's cache.
uint32_t SpillFile::TakeBlock() {
  if (free_blocks_.empty()) return blocks_++;
  const uint32_t block = free_blocks_.back();
  free_blocks_.pop_back();
  return block;
}

uint64_t SpillFile::TakePage() {
  if (free_pages_.empty()) {
    const uint64_t first = uint64_t{TakeBlock()} * kPagesPerBlock;
    for (size_t i = kPagesPerBlock; i > 0; --i) free_pages_.push_back(first + i - 1);
  }
  const uint64_t page = free_pages_.back();
  free_pages_.pop_back();
  return page;
}

void SpillFile::Free(std::span<const uint64_t> pages, std::span<const uint32_t> blocks) {
  const std::scoped_lock lock(mutex_);
  free_pages_.insert(free_pages_.end(), pages.rbegin(), pages.rend());
  free_blocks_.insert(free_blocks_.end(), blocks.rbegin(), blocks.rend());
}

absl::Status SpillFile::Failure(int error_number) const {
  return absl::DataLossError(absl::StrCat("cannot spill to ", folder_, ": ",
                                          std::generic_category().message(error_number)));
}

void SpilledBytes::Reserve(size_t bytes) {
  const auto capacity = [this] {
    return pages_.size() * SpillFile::kPageBytes + blocks_.size() * SpillFile::kBlockBytes;
  };
  while (capacity() < bytes) {
    const std::scoped_lock lock(file_.mutex_);
    if (bytes <= SpillFile::kBlockBytes / 2) {
      pages_.push_back(file_.TakePage());
    } else {
      blocks_.push_back(file_.TakeBlock());
    }
  }
}

absl::Status SpilledBytes::Append(std::span<const char> bytes) {
  Reserve(size_ + bytes.size());
  ICE_RETURN_IF_ERROR(
      Transfer(size_, bytes.size(), [&](int file, size_t done, size_t wanted, int64_t at) {
        return pwrite(file, &bytes[done], wanted, at);
      }));
  size_ += bytes.size();
  return absl::OkStatus();
}

absl::Status SpilledBytes::Read(size_t offset, std::span<char> room) const {
  return Transfer(offset, room.size(), [&](int file, size_t done, size_t wanted, int64_t at) {
    return pread(file, &room[done], wanted, at);
  });
}

absl::Status SpilledBytes::Transfer(
    size_t offset, size_t bytes,
    absl::FunctionRef<int64_t(int, size_t, size_t, int64_t)> transfer) const {
  constexpr size_t kPage = SpillFile::kPageBytes;
  constexpr size_t kBlock = SpillFile::kBlockBytes;
  const size_t in_pages = pages_.size() * kPage;
  for (size_t done = 0; done < bytes;) {
    // Where the next byte lies, as if all blocks were in one file, and how many follow it there.
    const size_t next = offset + done;
    const size_t address =
        next < in_pages ? pages_[next / kPage] * kPage + next % kPage
                        : blocks_[(next - in_pages) / kBlock] * kBlock + (next - in_pages) % kBlock;
    const size_t unit = next < in_pages ? kPage : kBlock;
    const size_t wanted = std::min(bytes - done, unit - address % unit);
    const size_t block = address / kBlock;
    const size_t place = block / SpillFile::kStripes * kBlock + address % kBlock;
    const int64_t moved =
        transfer(file_.stripes_[block % SpillFile::kStripes], done, wanted, place);
    if (moved > 0) {
      done += moved;
    } else if (moved == 0 || errno != EINTR) {
      return file_.Failure(moved == 0 ? EIO : errno);
    }
  }
  return absl::OkStatus();
}

}  // namespace ice
