#include "coordinator/run_job.h"

#include <string>
#include <thread>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

// The parts of a puzzle take turns, since any may be the impossible one. But each that is on the
// workers takes one of their places for jobs.
constexpr int kMostPausedSearches = 3;

}  // namespace

Verdict RunClusterJob(const JobRequest& request, const WorkerPool& pool, const Limits& limits,
                      const EventSink& sink, const RollHook& on_roll, SnapshotStore* snapshots) {
  JobReporter reporter(sink);
  const auto warn = [&](const std::string& text) { reporter.Send(Warning{text}).IgnoreError(); };
  Team team(pool.roster, warn, on_roll);
  const ChildStop ending(limits.stop, snapshots ? snapshots->interruption() : std::stop_token());
  ICE_ASSIGN_OR_RETURN(const std::vector<Member> members, team.CallRoll(ending.token()));
  ICE_RETURN_IF_ERROR(reporter.Send(Started{CountThreads(members)}));

  // Without a thread for it, newcomers are noticed only after a failure.
  const absl::StatusOr<std::jthread> lookout = StartThread([&](const std::stop_token& stop) {
    while (SleepFor(pool.roll_call_every, stop)) team.CallRoll(stop).IgnoreError();
  });
  Admission paused_searches(kMostPausedSearches, "searches");
  const JobContext context = {
      .calls = pool.calls,
      .team = team,
      .reporter = reporter,
      .paused_searches = paused_searches,
      .limits = {.deadline = limits.deadline, .memory = limits.memory, .stop = ending.token()},
      .snapshots = snapshots,
      .cancellation = limits.stop,
      .spread_after = pool.spread_after};
  return std::visit([&context](const auto& kind) { return RunOnWorkers(kind, context); }, request);
}

}  // namespace ice
