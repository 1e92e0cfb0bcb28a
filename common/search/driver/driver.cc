#include "common/search/driver/driver.h"

#include <algorithm>
#include <utility>

#include "common/base/status_macros.h"
#include "common/search/driver/trace.h"

namespace ice {
namespace {

constexpr int64_t kNanosecondsPerEffort = 1000;
constexpr int64_t kNanosecondsPerRound = 500;  // What even an empty one takes.

// A longer round amortises its barrier, and delays the news of a meeting.
constexpr Effort kMaxEffortPerHost = 4'000'000;

// Best-first rounds start with one position and grow to this fraction of all so far. Narrow rounds
// follow the estimate closely; wide ones batch their work and can be shared.
constexpr int64_t kRoundsPerSlice = 64;

// With a network in between, a narrower round would be all barrier.
constexpr int64_t kMinSharedSlice = 512;

void Add(const HostReport& report, HostReport& total) {
  total.expanded += report.expanded;
  total.generated += report.generated;
  total.postponed += report.postponed;
  total.keys_sent += report.keys_sent;
  total.keys_accepted += report.keys_accepted;
  for (const Side side : kSides) {
    total.visited[side] += report.visited[side];
    total.frontier[side] += report.frontier[side];
  }
  if (report.meeting && (!total.meeting || report.meeting->stamp < total.meeting->stamp)) {
    total.meeting = report.meeting;
  }
}

}  // namespace

// The fewest moves. When a level begins, the sides are complete to depths a and b and have not met,
// so a solution needs a + b + 1 moves, and any meeting in this level gives one of just that length.
// A meeting may be reported a round late, which is why the earliest is the one to trace.
//
// Running dry. If no host expanded anything, no batch was under way while they made their reports,
// so those are exact. An empty frontier then means that the side has visited all it can reach. The
// other side's root was visited from the outset, so it is not among them, or they would have met.
absl::StatusOr<SearchResult> RoundDriver::RunRound(SearchTransport& transport, Effort effort) {
  ICE_RETURN_IF_ERROR(limits_.Check());
  if (!mid_level_) {
    if (++stamp_ == kUnseen)
      return absl::ResourceExhaustedError("the search has run out of stamps");
    ChooseSide();
  }
  ICE_ASSIGN_OR_RETURN(const HostReport total,
                       Play(transport, ChooseSlice(transport.hosts(), effort)));
  mid_level_ = problem_.goal() == SearchGoal::kFewestMoves && total.postponed > 0;
  if (total.meeting) {
    ICE_ASSIGN_OR_RETURN(Moves moves, TraceMoves(problem_, transport, *total.meeting, limits_));
    return FoundMoves{std::move(moves)};
  }
  if (total.expanded > 0) return StillSearching{};
  if (total.keys_sent != total.keys_accepted || total.frontier[side_] != 0) {
    return absl::InternalError("a batch of the search was lost, repeated or late");
  }
  return RanDry{side_, total.visited[side_]};
}

absl::Status RoundDriver::TakeCensus(SearchTransport& transport) {
  return Play(transport, 0).status();
}

// The smaller frontier is the cheaper to advance, and the likelier to run dry.
void RoundDriver::ChooseSide() {
  const bool backward =
      problem_.goal() != SearchGoal::kCount && stats_.frontier.backward < stats_.frontier.forward;
  side_ = backward ? Side::kBackward : Side::kForward;
}

int64_t RoundDriver::ChooseSlice(int hosts, Effort effort) const {
  const Effort effort_each = std::clamp<Effort>(effort / hosts, 1, kMaxEffortPerHost);
  const int64_t affordable = effort_each * kNanosecondsPerEffort /
                             problem_.NanosecondsPerExpansion(stats_.expanded, stats_.generated);
  if (problem_.goal() != SearchGoal::kAnyMoves) return affordable + 1;
  const int64_t grown = stats_.expanded / kRoundsPerSlice / hosts;
  return std::min(affordable, remote_ ? std::max(grown, kMinSharedSlice) : grown) + 1;
}

absl::StatusOr<HostReport> RoundDriver::Play(SearchTransport& transport, int64_t slice) {
  ICE_ASSIGN_OR_RETURN(const std::vector<HostReport> reports,
                       transport.RunRound({side_, stamp_, slice}));
  if (std::ssize(reports) != transport.hosts()) {
    return absl::InternalError("a host of the search did not report");
  }
  HostReport total;
  stats_.visited_by_host.clear();
  for (const HostReport& report : reports) {
    Add(report, total);
    stats_.visited_by_host.push_back(report.visited.forward + report.visited.backward);
  }
  stats_.visited = total.visited;
  stats_.frontier = total.frontier;
  stats_.expanded += total.expanded;
  stats_.generated += total.generated;
  ++stats_.rounds;
  stats_.effort = (problem_.NanosecondsFor(stats_.expanded, stats_.generated) +
                   stats_.rounds * kNanosecondsPerRound) /
                  kNanosecondsPerEffort;
  return total;
}

}  // namespace ice
