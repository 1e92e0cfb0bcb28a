#include "coordinator/rpc/grpc_workers.h"

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "common/base/machine.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/dialer.h"
#include "common/cluster/rpc/job_stream.h"
#include "coordinator/rpc/job_announcer.h"
#include "ice/v1/worker.grpc.pb.h"

namespace ice {
namespace {

absl::StatusOr<WorkerInfo> DescribeWorker(const Access& access, const Endpoint& endpoint,
                                          const std::stop_token& stop) {
  ICE_ASSIGN_OR_RETURN(const auto reply,
                       CallOnce(endpoint, access, &v1::Worker::Stub::Describe, {}, stop));
  return FromProto(reply);
}

v1::JobList MergeJobLists(const std::vector<absl::StatusOr<v1::JobList>>& lists) {
  std::vector<v1::JobListing> jobs;
  for (const absl::StatusOr<v1::JobList>& list : lists) {
    if (list.ok()) jobs.insert(jobs.end(), list->jobs().begin(), list->jobs().end());
  }
  std::ranges::sort(jobs, std::greater(), &v1::JobListing::age_seconds);
  v1::JobList merged;
  std::set<uint32_t> seen;
  for (v1::JobListing& job : jobs) {
    if (seen.insert(job.id()).second) *merged.add_jobs() = std::move(job);
  }
  return merged;
}

v1::JobListing NewListing(const JobRequest& request, const Caller& client) {
  // Eight digits can be typed, and the few jobs of a pool will hardly ever share them.
  constexpr uint32_t kLeastId = 10'000'000;
  const JobTitle title = TitleOf(request);
  v1::JobListing listing;
  listing.set_id(kLeastId + UniqueId() % (9 * kLeastId));
  listing.set_user(client.user);
  listing.set_host(client.host);
  listing.set_kind(title.kind);
  listing.set_subject(title.subject);
  return listing;
}

}  // namespace

GrpcWorkers::GrpcWorkers(const ClusterSettings& settings, Access access)
    : access_(std::move(access)),
      roster_(settings.workers, access_.peer_timeout, std::bind_front(DescribeWorker, access_)),
      pool_{roster_, *this, settings.spread_after},
      memory_(DefaultMemoryLimit()) {}

Verdict GrpcWorkers::Run(const JobRequest& request, const Caller& client, const EventSink& sink,
                         const std::stop_token& stop, SnapshotStore* snapshots) {
  JobRegistry::Entry job(jobs_, NewListing(request, client));
  JobAnnouncer announcer(job, access_);
  const ChildStop ended(stop, job.cancelled());
  const EventSink note_progress = [&](const JobEvent& event) {
    if (const auto* stats = std::get_if<JobStats>(&event)) {
      job.SetProgress(DescribeProgress(stats->engines));
    } else if (const auto* delivery = std::get_if<polyomino::Delivery>(&event)) {
      job.SetProgress(absl::StrFormat("%.1f%%", 100 * delivery->progress));
    } else if (const auto* warning = std::get_if<Warning>(&event)) {
      Log(LogLevel::kWarn, warning->text);
    }
    return sink(event);
  };
  Verdict result =
      RunClusterJob(request, pool_, {.memory = &memory_, .stop = ended.token()}, note_progress,
                    std::bind_front(&JobAnnouncer::Include, &announcer), snapshots);
  const absl::Status status = StatusOf(result);
  if (const auto by = job.CancelledBy(); by && !status.ok()) {
    job.SetOutcome("cancelled by " + *by);
    return GaveUp(GaveUp::Reason::kEndedByUser, absl::CancelledError(*by));
  }
  if (!absl::IsCancelled(status)) job.SetOutcome(status.ok() ? "answered" : status.message());
  return result;
}

absl::StatusOr<v1::JobList> GrpcWorkers::QueryJobs(const v1::JobQuery& query,
                                                   const std::stop_token& stop) {
  const std::vector<RollEntry> roll = roster_.CallBriskly(stop);
  std::vector<absl::StatusOr<v1::JobList>> lists(roll.size());
  ThreadGroup askers;
  for (size_t i = 0; i < roll.size(); ++i) {
    askers.StartOrRun([&, &worker = roll[i], &list = lists[i]] {
      list = worker.info.ok()
                 ? CallOnce(worker.endpoint, access_, &v1::JobRegistry::Stub::Query, query, stop)
                 : worker.info.status();
    });
  }
  v1::JobList own = jobs_.Query(query);
  askers.Join();
  const auto answered = [](const auto& list) { return list.ok(); };
  if (own.jobs().empty() && !roll.empty() && std::ranges::none_of(lists, answered)) {
    return absl::UnavailableError(absl::StrFormat(
        "no usable worker: %s (%s)", roll[0].endpoint.ToString(), lists[0].status().message()));
  }
  lists.emplace_back(std::move(own));
  return MergeJobLists(lists);
}

Verdict GrpcWorkers::RunEngines(const Member& member, const JobRequest& request,
                                const EventSink& sink, SnapshotStore* snapshots,
                                const std::stop_token& stop) const {
  Call call(access_, stop);
  GrpcClientEnd worker(v1::Worker::Stub(Dial(member.endpoint, access_)).RunEngines(call.context()));
  return FollowJob(worker, request, sink, snapshots);
}

}  // namespace ice
