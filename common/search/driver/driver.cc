#include "common/search/driver/driver.h"

#include <algorithm>
#include <utility>

#include "common/base/status_macros.h"
#include "common/search/driver/trace.h"
#include "common/search/space/key_bytes.h"

namespace ice {
namespace {

constexpr int64_t kNanosecondsPerEffort = 1000;
constexpr int64_t kNanosecondsPerRound = 500;  // What even an empty one takes.
constexpr int64_t kNanosecondsPerSettledKey = 15;

// A longer round amortises its barrier, and delays the news of a meeting.
constexpr Effort kMaxEffortPerHost = 4'000'000;

// Best-first rounds start with one position and grow to this fraction of all so far. Narrow rounds
// follow the estimate closely; wide ones cost less for each position, and can be shared.
constexpr int64_t kRoundsPerQuota = 64;

// With a network in between, a narrower round would be all barrier.
constexpr int64_t kMinSharedQuota = 512;

// Settling reads and writes all the tables on disk, so it waits until the deferred keys are this
// many for each visited position. A best-first search cannot follow its estimate meanwhile.
constexpr double kDeferredByLevels = 4;
constexpr double kDeferredBestFirst = 0.5;

void Add(const HostReport& report, HostReport& total) {
  total.expanded += report.expanded;
  total.generated += report.generated;
  total.postponed += report.postponed;
  total.deferred += report.deferred;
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

absl::Status LostMessage() {
  return absl::InternalError("a message of the search was lost, repeated or late");
}

}  // namespace

RoundDriver::RoundDriver(const Problem& problem, const Limits& limits, DriverState state)
    : problem_(problem),
      limits_(limits),
      state_(std::move(state)),
      map_(PartitionMap::OneHost(problem.shape())) {
  if (problem.goal() == SearchGoal::kCount && stats_.by_depth.empty()) stats_.by_depth = {1};
  if (problem.goal() == SearchGoal::kFewestMoves) stats_.least_moves = state_.stamp;
  CountEffort();
}

// A report is exact if no message was under way while it was made: when the host is alone, or when
// nobody expanded anything. A level is closed only on exact reports with nothing deferred.
//
// The fewest moves. When a level opens, the sides are complete to depths a and b and have not met,
// so a solution needs a + b + 1 moves, and any meeting in this level gives one of just that length.
//
// Running dry. A side whose frontier is empty when a level closes has visited all it can reach. The
// other side's root was visited from the outset, so it is not among them, or they would have met.
absl::StatusOr<SearchResult> RoundDriver::RunRound(SearchTransport& transport, Effort effort) {
  ICE_RETURN_IF_ERROR(limits_.Check());
  const bool expands = !settling_ && state_.phase != LevelPhase::kClosing;
  if (expands && state_.phase == LevelPhase::kClosed) OpenLevel();
  if (state_.stamp == kUnseen) return absl::ResourceExhaustedError("the search is out of stamps");
  expands ? OrderExpansion(transport.hosts(), effort)
          : OrderAll(transport.hosts(), RoundKind::kSettle, effort);
  ICE_ASSIGN_OR_RETURN(const HostReport total, Play(transport));
  if (total.meeting) {
    ICE_ASSIGN_OR_RETURN(Moves moves,
                         TraceMoves(problem_, transport, map_, *total.meeting, limits_));
    return FoundMoves{std::move(moves)};
  }

  const double most_deferred =
      stats_.positions() * (by_levels() ? kDeferredByLevels : kDeferredBestFirst);
  settling_ = total.deferred > (expands ? most_deferred : 0);
  if (expands && !by_levels()) {
    state_.phase = total.expanded > 0 ? LevelPhase::kClosed : LevelPhase::kClosing;
  } else if (expands && total.postponed == 0) {
    state_.phase = LevelPhase::kClosing;
  }
  const bool exact = transport.hosts() == 1 || total.expanded == 0;
  if (state_.phase != LevelPhase::kClosing || !exact || total.deferred > 0) return StillSearching{};
  return CloseLevel(total);
}

// The smaller frontier is the cheaper to advance, and the likelier to run dry.
void RoundDriver::OpenLevel() {
  const bool backward =
      problem_.goal() != SearchGoal::kCount && stats_.frontier.backward < stats_.frontier.forward;
  state_.side = backward ? Side::kBackward : Side::kForward;
  state_.phase = LevelPhase::kExpanding;
  ++state_.stamp;
  if (problem_.goal() == SearchGoal::kFewestMoves) stats_.least_moves = state_.stamp;
}

absl::StatusOr<SearchResult> RoundDriver::CloseLevel(const HostReport& total) {
  if (total.keys_sent != total.keys_accepted) return LostMessage();
  state_.phase = LevelPhase::kClosed;
  if (total.frontier[state_.side] == 0) return RanDry{state_.side, total.visited[state_.side]};
  if (problem_.goal() == SearchGoal::kCount) ICE_RETURN_IF_ERROR(NoteDepth(total));
  return StillSearching{};
}

absl::Status RoundDriver::NoteDepth(const HostReport& total) {
  Key least;
  Key key;
  for (const HostReport& report : reports_) {
    if (!ReadKeys(problem_.space(), report.least_new, key).ok()) return LostMessage();
    if (key.size() == problem_.shape().words && (least.empty() || key < least)) least = key;
  }
  if (least.empty()) return LostMessage();
  state_.farthest = std::move(least);
  stats_.by_depth.push_back(total.frontier.forward);
  return absl::OkStatus();
}

absl::Status RoundDriver::Quiesce(SearchTransport& transport) {
  OrderAll(transport.hosts(), RoundKind::kSettle, kMaxEffortPerHost);
  while (true) {
    ICE_RETURN_IF_ERROR(limits_.Check());
    ICE_ASSIGN_OR_RETURN(const HostReport total, Play(transport));
    if (total.keys_sent != total.keys_accepted) return LostMessage();
    if (total.deferred == 0) return absl::OkStatus();
  }
}

absl::Status RoundDriver::Place(SearchTransport& transport, const PartitionMap& map,
                                absl::FunctionRef<absl::Status()> fill) {
  const SearchStats before = stats_;
  ICE_RETURN_IF_ERROR(transport.Place({map, before.visited}));
  map_ = map;
  ICE_RETURN_IF_ERROR(fill());
  OrderAll(transport.hosts(), RoundKind::kMove, 0);
  ICE_RETURN_IF_ERROR(Play(transport).status());
  ICE_RETURN_IF_ERROR(Quiesce(transport));
  if (stats_.visited != before.visited || stats_.frontier != before.frontier) {
    return absl::InternalError("a shard of the search was lost or repeated");
  }
  // Clears the counts of keys sent, so that a host that owns nothing is free to leave.
  return transport.Place({map});
}

// Each host gets a part of the quota that matches its part of the work that is left, so that all
// come to the end of a level in the same round.
void RoundDriver::OrderExpansion(int hosts, Effort effort) {
  int64_t quota = std::clamp<Effort>(effort, 1, kMaxEffortPerHost * hosts) * kNanosecondsPerEffort /
                  problem_.NanosecondsPerExpansion(stats_.expanded, stats_.generated);
  const int64_t least = remote_ ? std::min(kMinSharedQuota, quota / hosts) : 0;
  if (!by_levels()) quota = std::min(quota, stats_.expanded / kRoundsPerQuota);
  orders_.assign(hosts, {state_.side, state_.stamp, std::max(quota / hosts, least) + 1});
  if (hosts == 1 || std::ssize(reports_) != hosts) return;

  const bool mid_level = by_levels() && std::ranges::any_of(reports_, &HostReport::postponed);
  const auto work_of = [&](const HostReport& report) {
    return static_cast<double>(mid_level ? report.postponed : report.frontier[state_.side]);
  };
  double work = 1;
  for (const HostReport& report : reports_) work += work_of(report);
  for (int seat = 0; seat < hosts; ++seat) {
    const auto part = static_cast<int64_t>(quota * (work_of(reports_[seat]) / work));
    orders_[seat].quota = std::max(part, least) + 1;
  }
}

void RoundDriver::OrderAll(int hosts, RoundKind kind, Effort effort) {
  const int64_t keys = std::clamp<Effort>(effort / hosts, 0, kMaxEffortPerHost) *
                       kNanosecondsPerEffort / kNanosecondsPerSettledKey;
  orders_.assign(hosts, {state_.side, state_.stamp, keys, kind});
}

absl::StatusOr<HostReport> RoundDriver::Play(SearchTransport& transport) {
  ICE_ASSIGN_OR_RETURN(reports_, transport.RunRound(orders_));
  if (reports_.size() != orders_.size()) {
    return absl::InternalError("a host of the search did not report");
  }
  HostReport total;
  for (const HostReport& report : reports_) Add(report, total);
  stats_.visited = total.visited;
  stats_.frontier = total.frontier;
  stats_.expanded += total.expanded;
  stats_.generated += total.generated;
  ++stats_.rounds;
  settled_ += std::max<int64_t>(std::exchange(deferred_, total.deferred) - total.deferred, 0);
  CountEffort();
  return total;
}

void RoundDriver::CountEffort() {
  stats_.effort = (problem_.NanosecondsFor(stats_.expanded, stats_.generated) +
                   stats_.rounds * kNanosecondsPerRound + settled_ * kNanosecondsPerSettledKey) /
                  kNanosecondsPerEffort;
}

}  // namespace ice
