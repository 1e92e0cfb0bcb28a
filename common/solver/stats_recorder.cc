#include "common/solver/stats_recorder.h"

#include <algorithm>
#include <utility>

namespace ice {
namespace {

constexpr absl::Duration kProgressInterval = absl::Milliseconds(100);

// An easy puzzle is over before this, and never reads the clock.
constexpr Effort kMostEffortOfAnEasyPuzzle = 5'000;

}  // namespace

void StatsRecorder::Record(absl::string_view engine, const Engine::Turn& turn, std::string detail) {
  auto entry = std::ranges::find(stats_, engine, &EngineStats::engine);
  if (entry == stats_.end()) entry = stats_.insert(entry, {std::string(engine), 0, "", false});
  const bool answered = turn.verdict && !std::holds_alternative<GaveUp>(*turn.verdict);
  if (answered || !entry->answered) entry->detail = std::move(detail);
  entry->answered |= answered;
  entry->effort += turn.spent;
  entry->least_moves = std::max(entry->least_moves, turn.least_moves);
  effort_ += turn.spent;
  if (effort_ < kMostEffortOfAnEasyPuzzle) return;
  if (options_.on_not_easy && !std::exchange(not_easy_, true)) options_.on_not_easy();
  ReportProgressIfDue();
}

void StatsRecorder::NoteFullSearch(const absl::Status& why) {
  if (options_.on_notice && !std::exchange(noticed_, true)) {
    options_.on_notice(std::string(why.message()) + "; the other engines go on");
  }
}

void StatsRecorder::ReportProgressIfDue() {
  if (!options_.on_progress) return;
  const absl::Time now = Now();
  if (now < next_report_) return;
  if (next_report_ != absl::InfinitePast()) options_.on_progress(stats_);
  next_report_ = now + kProgressInterval;
}

}  // namespace ice
