#include "common/solver/scoreboard.h"

#include <algorithm>
#include <utility>

#include "common/solver/lineup.h"

namespace ice {
namespace {

constexpr absl::Duration kProgressInterval = absl::Milliseconds(100);

// An easy puzzle is over before this, and never reads the clock.
constexpr Effort kEffortBeforeProgress = 5'000;

// A search that stops sooner has declined the puzzle, which is no news to the user.
constexpr Effort kEffortBeforeNotice = 20'000;

}  // namespace

void Scoreboard::Record(std::string_view engine, const Engine::Turn& turn, std::string detail) {
  auto entry = std::ranges::find(stats_, engine, &EngineStats::engine);
  if (entry == stats_.end()) entry = stats_.insert(entry, {std::string(engine), 0, "", false});
  const bool answered = turn.verdict && !std::holds_alternative<GaveUp>(*turn.verdict);
  if (answered || !entry->answered) entry->detail = std::move(detail);
  entry->answered |= answered;
  entry->effort += turn.spent;
  effort_ += turn.spent;
  ReportProgressIfDue();
}

void Scoreboard::NoteRetirement(std::string_view engine, const absl::Status& why) {
  if (engine != kSearchEngine || !absl::IsResourceExhausted(why) || !options_.on_notice) return;
  if (std::ranges::find(stats_, engine, &EngineStats::engine)->effort < kEffortBeforeNotice) return;
  if (!std::exchange(noticed_, true)) {
    options_.on_notice("the search has filled its memory; the other engines go on");
  }
}

void Scoreboard::ReportProgressIfDue() {
  if (!options_.on_progress || effort_ < kEffortBeforeProgress) return;
  const absl::Time now = Now();
  if (now < next_report_) return;
  if (next_report_ != absl::InfinitePast()) options_.on_progress(stats_);
  next_report_ = now + kProgressInterval;
}

}  // namespace ice
