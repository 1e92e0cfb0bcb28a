#include "common/search/store/pages.h"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <utility>

#include "common/base/allocator.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr size_t kCacheLineBytes = 64;

// Smaller blocks come from the heap, which is quicker but keeps what is freed.
constexpr size_t kMinMappedBytes = size_t{32} << 10;

constexpr size_t RoundUp(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

std::byte* AllocateZeroed(size_t bytes) {
  if (bytes >= kMinMappedBytes) return MapPages(bytes);
  void* data = std::aligned_alloc(kCacheLineBytes, bytes);
  return static_cast<std::byte*>(data == nullptr ? nullptr : std::memset(data, 0, bytes));
}

}  // namespace

std::optional<Pages> Pages::Allocate(size_t bytes, MemoryBudget& budget) {
  bytes = RoundUp(bytes, kCacheLineBytes);
  if (bytes >= kMinMappedBytes) bytes = RoundUp(bytes, getpagesize());
  Pages pages;
  if (!pages.Acquire(bytes, budget)) return std::nullopt;
  return pages;
}

bool Pages::Acquire(size_t bytes, MemoryBudget& budget) {
  MemoryClaim claim(budget);
  if (!claim.Grow(bytes)) return false;
  data_ = {AllocateZeroed(bytes), Release{bytes}};
  if (resident()) claim_ = std::move(claim);
  return resident();
}

absl::Status Pages::SwapOut(SpillFile& file) {
  if (!resident()) return absl::OkStatus();
  if (copy_ == nullptr) {
    auto copy = std::make_unique<CheckedSpill>(file);
    ICE_RETURN_IF_ERROR(copy->Append({At<char>(), bytes()}));
    copy_ = std::move(copy);
  }
  data_.reset();
  claim_.reset();
  return absl::OkStatus();
}

absl::StatusOr<bool> Pages::SwapIn(MemoryBudget& budget) {
  if (resident() || copy_ == nullptr) return true;
  if (!Acquire(copy_->size(), budget)) return false;
  ICE_RETURN_IF_ERROR(copy_->Read(0, {At<char>(), bytes()}));
  return true;
}

void Pages::Release::operator()(std::byte* data) const {
  if (bytes >= kMinMappedBytes) {
    UnmapPages(data, bytes);
  } else {
    std::free(data);
  }
}

absl::Status SearchOutOfMemory() {
  return absl::ResourceExhaustedError("the search has filled its memory");
}

}  // namespace ice
