#pragma once

namespace ice {

// Whether code may use AVX2, BMI and BMI2. False on any processor but x86-64.
//
// Use this in place of __builtin_cpu_supports(), which makes every run of the program question the
// processor as it starts. In a virtual machine that takes a tenth of an easy puzzle's time.
bool HasAvx2();

}  // namespace ice
