#include "common/base/processor.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace ice {

#ifdef __x86_64__
namespace {

constexpr unsigned kWantedExtensions = bit_AVX2 | bit_BMI | bit_BMI2;
constexpr unsigned kSseAndAvxRegisters = 0b110;

[[gnu::target("xsave")]] bool AskForAvx2() {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  const bool kernel_saves_registers =
      (ecx & bit_OSXSAVE) != 0 && (_xgetbv(0) & kSseAndAvxRegisters) == kSseAndAvxRegisters;
  return kernel_saves_registers && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 &&
         (ebx & kWantedExtensions) == kWantedExtensions;
}

}  // namespace

bool HasAvx2() {
  static const bool answer = AskForAvx2();
  return answer;
}
#else
bool HasAvx2() { return false; }
#endif

}  // namespace ice
