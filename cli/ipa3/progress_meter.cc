#include "cli/ipa3/progress_meter.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace ice::polyomino {
namespace {

// Only a delivery can say that all is done.
constexpr double kNearlyAll = 0.99;

// The time left is shown once a run is this old, or has done this share of the work. Before that,
// its pace is mostly that of starting it.
constexpr absl::Duration kTellingAge = absl::Milliseconds(500);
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

void ProgressMeter::Skip(double progress) {
  const std::scoped_lock lock(mutex_);
  skipped_ = delivered_ = scale_.ShareBefore(progress);
}

void ProgressMeter::Note(const Delivery& delivery, std::optional<uint64_t> pieces) {
  const std::scoped_lock lock(mutex_);
  delivered_ = scale_.ShareBefore(delivery.progress);
  undelivered_.erase(undelivered_.begin(), undelivered_.upper_bound(delivery.last_seed));
  Show(pieces);
}

void ProgressMeter::Note(const SweepProgress& progress) {
  const double share = progress.share * scale_.ShareOf(progress.seed);
  const std::scoped_lock lock(mutex_);
  const double before = std::exchange(undelivered_[progress.seed], share);
  if (progress.restored || share < before) skipped_ += share - before;
  Show(std::nullopt);
}

void ProgressMeter::Show(std::optional<uint64_t> pieces) {
  double done = delivered_;
  for (const auto& [seed, share] : undelivered_) done += share;
  done = std::max(delivered_, std::min(done, kNearlyAll));
  const Reading now = {.worked = done - skipped_};
  const absl::Duration age = now.time - start_.time;
  if (age >= kTellingAge && age >= 2 * (newer_.time - start_.time)) {
    older_ = std::exchange(newer_, now);
  }
  std::string text = pieces ? absl::StrCat(WithCommas(*pieces), " pieces, ") : "";
  absl::StrAppendFormat(&text, "%.1f%%", 100 * std::min(done, 1.0));
  if (now.worked > older_.worked && (age >= kTellingAge || now.worked >= kTellingShare)) {
    const double pace =
        (now.worked - older_.worked) / absl::ToDoubleSeconds(now.time - older_.time);
    absl::StrAppend(&text, ", about ", Roughly(std::max(1 - done, 0.0) / pace), " left");
  }
  line_.Update(text);
}

}  // namespace ice::polyomino
