// Memory straight from the kernel, and hints to the C library's allocator.

#pragma once

#include <cstddef>

namespace ice {

inline constexpr size_t kHugePageBytes = size_t{2} << 20;

// Zeroed memory, in huge pages where the size and the kernel allow. `bytes` is a multiple of the
// page size. Null when the system has none.
std::byte* MapPages(size_t bytes);
void UnmapPages(std::byte* pages, size_t bytes);

// Makes the allocator keep freed blocks of up to `bytes` for reuse. Left alone, it returns each
// large block to the system, and the next one is faulted in page by page.
void KeepFreedBlocks(size_t bytes);

// Returns to the system what the allocator has kept.
void ReturnFreeMemory();

// Asks the kernel to kill this process before any other when the machine runs out of memory.
void BeFirstToBeKilled();

}  // namespace ice
