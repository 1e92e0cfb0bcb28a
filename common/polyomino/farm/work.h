#pragma once

namespace ice::polyomino {

// An estimate of computing time, in units of about a nanosecond. It is the same on every machine.
using Work = double;

// The work of one leaf. These place the borders between slices, so changing one changes what
// `--part` prints. Powers of two keep the products exact, whatever a compiler fuses.
inline constexpr Work kCountedLeafWork = 1;
inline constexpr Work kHolelessLeafWork = 8;
inline constexpr Work kListedLeafWork = 16;
inline constexpr Work kVisitedLeafWork = 256;

// The work of each of a sweep's EstimatedSteps().
inline constexpr Work kStepWork = 64;

}  // namespace ice::polyomino
