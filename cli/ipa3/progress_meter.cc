#include "cli/ipa3/progress_meter.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace ice::polyomino {
namespace {

// Only a delivery can say that all is done.
constexpr double kNearlyAll = 0.99;

// Before either of these, a run's pace is mostly that of starting it.
constexpr double kTellingSeconds = 0.5;
constexpr double kTellingShare = 0.01;

// "40 s", "12 min" or "3.5 years": an estimate has no use for more digits.
std::string Roughly(double seconds) {
  constexpr double kMinute = 60;
  constexpr double kHour = 60 * kMinute;
  constexpr double kDay = 24 * kHour;
  constexpr double kYear = 365 * kDay;
  if (seconds < 2 * kMinute) return absl::StrFormat("%.0f s", seconds);
  if (seconds < 2 * kHour) return absl::StrFormat("%.0f min", seconds / kMinute);
  if (seconds < 2 * kDay) return absl::StrFormat("%.1f hours", seconds / kHour);
  if (seconds < 2 * kYear) return absl::StrFormat("%.0f days", seconds / kDay);
  return absl::StrFormat("%.1f years", seconds / kYear);
}

}  // namespace

void ProgressMeter::Skip(double share) {
  const std::scoped_lock lock(mutex_);
  skipped_ += share;
  done_ += share;
}

void ProgressMeter::Reach(double share, std::optional<uint64_t> pieces) {
  const std::scoped_lock lock(mutex_);
  done_ = std::max(done_, share);
  Show(pieces);
}

void ProgressMeter::Add(double share) {
  const std::scoped_lock lock(mutex_);
  done_ = std::max(done_, std::min(done_ + share, kNearlyAll));
  Show(std::nullopt);
}

void ProgressMeter::Show(std::optional<uint64_t> pieces) {
  if (done_ <= skipped_) return;
  const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  std::string text = pieces ? absl::StrCat(WithCommas(*pieces), " pieces, ") : "";
  absl::StrAppendFormat(&text, "%.1f%%", 100 * std::min(done_, 1.0));
  if (seconds >= kTellingSeconds || done_ - skipped_ >= kTellingShare) {
    const double left = seconds * std::max(1 - done_, 0.0) / (done_ - skipped_);
    absl::StrAppend(&text, ", about ", Roughly(left), " left");
  }
  line_.Update(text);
}

}  // namespace ice::polyomino
