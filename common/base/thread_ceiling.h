// A ceiling on this process's threads, for a program that links a library which starts threads of
// its own and cannot cope when the system refuses one. StartThread() stays under the ceiling, and
// so leaves the rest to that library. Thread-safe.

#pragma once

namespace ice {

// There is no ceiling at first.
void SetThreadCeiling(int threads);

// How many more threads fit under the ceiling. Negative once a library has passed it.
int ThreadsUnderCeiling();

}  // namespace ice
