#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace ice {

// What this process may use of its machine. Each call reads a few kernel files, about 100
// microseconds in all, so ask only when the answer is needed. Tests pass a `root` of their own.

// The cores in the affinity mask, or the control groups' CPU quota if that is less. At least 1.
int AvailableCores(const std::string& root = "");

// How many threads this process has now.
int CountOwnThreads();

// At most this many more threads can be started under `ulimit -u` and the control groups. The
// user's other processes count against the same limits, so it may be fewer.
int MostFurtherThreads(const std::string& root = "");

// The bytes that may still be mapped under `ulimit -v` and `ulimit -d`. Nothing when neither is
// set, and then no file is read.
std::optional<size_t> AddressSpaceLeft();

// The least of what the machine has free, what the control groups have left, and the above.
size_t AvailableMemory(const std::string& root = "");

// The share of AvailableMemory() that a program claims when the user sets no limit.
size_t DefaultMemoryLimit();

}  // namespace ice
