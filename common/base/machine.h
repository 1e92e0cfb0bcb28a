#pragma once

#include <cstddef>
#include <string>

namespace ice {

// What this process may use of its machine. Each call reads a few kernel files, about 100
// microseconds in all, so ask only when the answer is needed. Tests pass a `root` of their own.

// The cores in the affinity mask, or the control groups' CPU quota if that is less. At least 1.
int AvailableCores(const std::string& root = "");

// The bytes that the machine has free, or that the control groups have left if that is less.
size_t AvailableMemory(const std::string& root = "");

// The share of AvailableMemory() that a program claims when the user sets no limit.
size_t DefaultMemoryLimit();

}  // namespace ice
