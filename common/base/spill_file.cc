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

// The block that was freed last is the likeliest to be in the kernel's cache.
uint32_t SpillFile::TakeBlock() {
  const std::scoped_lock lock(mutex_);
  if (free_blocks_.empty()) return blocks_++;
  const uint32_t block = free_blocks_.back();
  free_blocks_.pop_back();
  return block;
}

void SpillFile::FreeBlocks(std::span<const uint32_t> blocks) {
  const std::scoped_lock lock(mutex_);
  free_blocks_.insert(free_blocks_.end(), blocks.rbegin(), blocks.rend());
}

absl::Status SpillFile::Failure(int error_number) const {
  return absl::DataLossError(absl::StrCat("cannot spill to ", folder_, ": ",
                                          std::generic_category().message(error_number)));
}

absl::Status SpilledBytes::Append(std::span<const char> bytes) {
  while (blocks_.size() * SpillFile::kBlockBytes < size_ + bytes.size()) {
    blocks_.push_back(file_.TakeBlock());
  }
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
  for (size_t done = 0; done < bytes;) {
    const size_t block = blocks_[(offset + done) / SpillFile::kBlockBytes];
    const size_t within = (offset + done) % SpillFile::kBlockBytes;
    const size_t wanted = std::min(bytes - done, SpillFile::kBlockBytes - within);
    const size_t place = block / SpillFile::kStripes * SpillFile::kBlockBytes + within;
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
