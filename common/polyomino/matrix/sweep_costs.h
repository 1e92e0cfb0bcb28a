// How much memory and time a sweep will need, known before it starts.

#pragma once

#include <cstdint>

#include "common/polyomino/matrix/sweep.h"

namespace ice::polyomino {

// In bytes.
struct MemoryNeed {
  uint64_t states = 0;  // At their most. They may be on disk, or divided among machines.
  uint64_t thread = 0;  // For each thread to work in.

  uint64_t With(int threads) const { return states + threads * thread; }
};

// An estimate from the sweeps of smaller counts. For the largest sweeps of a count it is within
// about a quarter of the truth. A half gets that of its whole, which may be far too high.
MemoryNeed NeedOf(const Sweep& sweep);

// The sweep's time on one core, good for comparing it with the other sweeps of its term.
double EstimatedSeconds(const Sweep& sweep);

// Whether `bytes` fall so far short of an `estimate` that it is no use trying.
inline bool IsSurelyTooLittle(uint64_t bytes, uint64_t estimate) {
  return bytes < estimate / 4 * 3;
}

}  // namespace ice::polyomino
