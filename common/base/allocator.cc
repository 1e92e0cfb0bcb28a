#include "common/base/allocator.h"

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

#include "common/base/output.h"

namespace ice {
namespace {

std::byte* MapAnonymous(size_t bytes, int flags) {
  void* data =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return data == MAP_FAILED ? nullptr : static_cast<std::byte*>(data);
}

}  // namespace

std::byte* MapPages(size_t bytes) {
  if (bytes < kHugePageBytes) return MapAnonymous(bytes, MAP_POPULATE);
  // A huge page must start at a multiple of its size, so this maps too much and trims both ends.
  std::byte* mapped = MapAnonymous(bytes + kHugePageBytes, 0);
  if (mapped == nullptr) return nullptr;
  const size_t lead = -reinterpret_cast<uintptr_t>(mapped) % kHugePageBytes;
  if (lead > 0) munmap(mapped, lead);
  munmap(mapped + lead + bytes, kHugePageBytes - lead);
  madvise(mapped + lead, bytes, MADV_HUGEPAGE);
  return mapped + lead;
}

void UnmapPages(std::byte* pages, size_t bytes) { munmap(pages, bytes); }

void KeepFreedBlocks(size_t bytes) {
  mallopt(M_MMAP_THRESHOLD, static_cast<int>(2 * bytes));
  mallopt(M_TRIM_THRESHOLD, static_cast<int>(8 * bytes));
}

void ReturnFreeMemory() { malloc_trim(0); }

void BeFirstToBeKilled() {
  const int file = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  if (file < 0) return;
  WriteAll(file, "1000", "oom_score_adj").IgnoreError();
  close(file);
}

}  // namespace ice
