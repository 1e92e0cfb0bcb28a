#pragma once

#include <cstdint>

namespace ice::polyomino {

// A number for each of eight states, in a vector that every x86-64 and arm64 has. The operators
// work on all at once. A comparison gives -1 for true, and `?:` chooses for each state by itself.
using Numbers [[gnu::vector_size(16)]] = int16_t;

inline Numbers Each(int number) { return Numbers{} + static_cast<int16_t>(number); }

inline Numbers Min(Numbers a, Numbers b) { return a < b ? a : b; }
inline Numbers Max(Numbers a, Numbers b) { return a > b ? a : b; }
inline Numbers NotNegative(Numbers a) { return Max(a, Each(0)); }
inline Numbers OneIf(Numbers comparison) { return -comparison; }

}  // namespace ice::polyomino
