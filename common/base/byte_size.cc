#include "common/base/byte_size.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"

namespace ice {
namespace {

constexpr absl::string_view kUnitLetters = "KMGT";
constexpr double kUnitStep = 1024;

}  // namespace

absl::StatusOr<size_t> ParseByteSize(absl::string_view text) {
  const std::string upper = absl::AsciiStrToUpper(text);
  absl::string_view digits = upper;
  if (!absl::ConsumeSuffix(&digits, "IB")) absl::ConsumeSuffix(&digits, "B");
  double unit = 1;
  if (!digits.empty()) {
    if (const size_t index = kUnitLetters.find(digits.back()); index != absl::string_view::npos) {
      unit = std::pow(kUnitStep, index + 1);
      digits.remove_suffix(1);
    }
  }
  double count = 0;
  if (absl::SimpleAtod(digits, &count) && count * unit >= 1 && count * unit < 0x1p63) {
    return static_cast<size_t>(count * unit);
  }
  return absl::InvalidArgumentError(absl::StrFormat("'%s' is not a size such as 512M or 4G", text));
}

std::string FormatByteSize(size_t bytes) {
  auto count = static_cast<double>(bytes);
  size_t unit = 0;
  for (; count >= kUnitStep && unit < kUnitLetters.size(); ++unit) count /= kUnitStep;
  if (unit == 0) return absl::StrFormat("%d B", bytes);
  return absl::StrFormat("%.1f %ciB", count, kUnitLetters[unit - 1]);
}

}  // namespace ice
