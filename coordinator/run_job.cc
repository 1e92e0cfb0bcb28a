#include "coordinator/run_job.h"

#include <string>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/cluster/settings/cluster_settings.h"

namespace ice {
namespace {

// The parts of a puzzle take turns, since any may be the impossible one. But each that is on the
// workers takes one of their places for jobs.
constexpr int kMostEpochs = 3;

}  // namespace

Verdict RunClusterJob(const JobRequest& request, const Roster& roster, const WorkerCalls& calls,
                      const Limits& limits, const EventSink& sink, const RollHook& on_roll,
                      SnapshotStore* snapshots) {
  ICE_ASSIGN_OR_RETURN(const absl::Duration spread_after, LoadSpreadAfter());
  JobReporter reporter(sink);
  const auto warn = [&](const std::string& text) { reporter.Send(Warning{text}).IgnoreError(); };
  Team team(roster, warn, on_roll);
  const ChildStop ending(limits.stop, snapshots ? snapshots->interruption() : std::stop_token());
  ICE_ASSIGN_OR_RETURN(std::vector<Member> members, team.CallRoll(ending.token()));
  Started started;
  for (const Member& member : members) started.threads += member.info.threads;
  ICE_RETURN_IF_ERROR(reporter.Send(started));

  Admission epochs(kMostEpochs, "searches");
  const JobContext context = {
      .calls = calls,
      .team = team,
      .reporter = reporter,
      .epochs = epochs,
      .first_members = std::move(members),
      .limits = {.deadline = limits.deadline, .memory = limits.memory, .stop = ending.token()},
      .snapshots = snapshots,
      .cancellation = limits.stop,
      .spread_after = spread_after};
  return std::visit([&context](const auto& kind) { return RunOnWorkers(kind, context); }, request);
}

}  // namespace ice
