#include "common/search/store/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr size_t kCacheLineBytes = 64;

// Smaller blocks come from the heap, which is quicker but keeps what is freed.
constexpr size_t kMinMappedBytes = size_t{32} << 10;

constexpr size_t RoundUp(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

std::byte* Map(size_t bytes, int flags) {
  void* data =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return data == MAP_FAILED ? nullptr : static_cast<std::byte*>(data);
}

// A huge page must start at a multiple of its size, so this maps too much and trims both ends.
std::byte* MapHuge(size_t bytes) {
  std::byte* mapped = Map(bytes + Pages::kHugeBytes, 0);
  if (mapped == nullptr) return nullptr;
  const auto address = reinterpret_cast<uintptr_t>(mapped);
  const size_t lead = RoundUp(address, Pages::kHugeBytes) - address;
  if (lead > 0) munmap(mapped, lead);
  munmap(mapped + lead + bytes, Pages::kHugeBytes - lead);
  madvise(mapped + lead, bytes, MADV_HUGEPAGE);
  return mapped + lead;
}

std::byte* AllocateZeroed(size_t bytes) {
  if (bytes >= Pages::kHugeBytes) return MapHuge(bytes);
  if (bytes >= kMinMappedBytes) return Map(bytes, MAP_POPULATE);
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
    auto copy = std::make_unique<SpilledBytes>(file);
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
    munmap(data, bytes);
  } else {
    std::free(data);
  }
}

absl::Status SearchOutOfMemory() {
  return absl::ResourceExhaustedError("the search has filled its memory");
}

}  // namespace ice
