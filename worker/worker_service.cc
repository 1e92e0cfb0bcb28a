#include "worker/worker_service.h"

#include <string>
#include <utility>

#include "common/base/allocator.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/server.h"
#include "common/proof/find/trim.h"
#include "common/solver/shorten/shortener.h"
#include "common/solver/solver.h"

namespace ice {
namespace {

Verdict ShortenInTurns(const ShortenRequest& request, const EventSink& sink,
                       WorkerResources& resources, const std::stop_token& stop) {
  const absl::Time deadline = Now() + request.time;
  const auto report = [&](const ShortenProgress& now) {
    const EngineStats stats = {"shorten", now.effort, "", false, now.least};
    sink(JobStats{.engines = {stats}}).IgnoreError();
  };
  const ShortenOptions options = {
      .seed = request.seed,
      .searches = request.searches,
      .on_progress = report,
      .run_turn = [&](absl::FunctionRef<void()> turn) { resources.cores.RunTurn(1, stop, turn); },
  };
  Shortener shortener(request.puzzle, options, resources.memory);
  ICE_RETURN_IF_ERROR(shortener.Offer(request.moves));
  ICE_RETURN_IF_ERROR(shortener.Run(resources.cores.count(), deadline, stop));
  report(shortener.progress());
  Log(LogLevel::kInfo, "shortened ", request.moves.size(), " moves to ", shortener.progress().best);
  return Solved{shortener.Best()};
}

Verdict SolveInTurns(const JobRequest& request, const EventSink& sink, SnapshotStore* stages,
                     WorkerResources& resources, const std::stop_token& stop) {
  if (const auto* shorten = std::get_if<ShortenRequest>(&request)) {
    return ShortenInTurns(*shorten, sink, resources, stop);
  }
  const auto* solve = std::get_if<SolveRequest>(&request);
  if (solve == nullptr) return absl::InvalidArgumentError("the job is no puzzle");
  ICE_ASSIGN_OR_RETURN(EngineSet engines, ParseEngines(solve->engines));
  const SolveOptions options = {
      .engines = std::move(engines),
      .shortest = solve->shortest,
      .seed = solve->seed,
      .share = solve->share,
      .replay = false,
      .storage = {.snapshots = stages},
      .on_progress = [&](const auto& so_far) { sink(JobStats{.engines = so_far}).IgnoreError(); },
      .run_turn = [&](absl::FunctionRef<void()> turn) { resources.cores.RunTurn(1, stop, turn); },
  };
  Outcome outcome =
      Solve(solve->puzzle, options,
            {.threads = resources.cores.count(), .memory = &resources.memory, .stop = stop});
  options.on_progress(outcome.stats);
  // The coordinator and the client will each check the proof.
  if (auto* impossible = std::get_if<Impossible>(&outcome.verdict)) {
    impossible->why = Trim(solve->puzzle, std::move(impossible->why));
  }
  const absl::Status status = StatusOf(outcome.verdict);
  Log(LogLevel::kInfo, "engines to solve ", TitleOf(request).subject, ": ",
      status.ok() ? "answered" : status.message());
  return std::move(outcome.verdict);
}

}  // namespace

WorkerService::WorkerService(const Access& access, WorkerResources& resources)
    : access_(access),
      resources_(resources),
      info_{.id = UniqueId(),
            .version = ICE_VERSION,
            .threads = resources.cores.count(),
            .memory_limit = resources.memory.limit()} {}

void WorkerService::SetWhereabouts(const Address& listening,
                                   const std::optional<Address>& advertised) {
  const std::scoped_lock lock(mutex_);
  if (advertised) info_.advertised = {*advertised};
  if (listening.IsAllInterfaces()) info_.host_name = OwnHostName();
}

grpc::Status WorkerService::Describe(grpc::ServerContext* context,
                                     const v1::DescribeRequest* /*request*/,
                                     v1::WorkerInfo* reply) {
  return Serve(*context, access_, [&] {
    const std::scoped_lock lock(mutex_);
    info_.memory_used = resources_.memory.used();
    info_.jobs = resources_.jobs.admitted();
    *reply = ToProto(info_);
    return absl::OkStatus();
  });
}

grpc::Status WorkerService::RunEngines(grpc::ServerContext* context, ServerJobStream* stream) {
  return ServeLeased(*context, access_, resources_.jobs, [&](const std::stop_token& stop) {
    GrpcServerEnd coordinator(*stream, resources_.memory);
    const auto run = [&](const JobRequest& request, const EventSink& sink, SnapshotStore* stages) {
      return SolveInTurns(request, sink, stages, resources_, stop);
    };
    absl::Status status = ServeJob(coordinator, resources_.memory, run);
    ReturnFreeMemory();
    return status;
  });
}

grpc::Status WorkerService::HostSearch(
    grpc::ServerContext* context, grpc::ServerReaderWriter<v1::HostReply, v1::HostOrder>* stream) {
  return HostSearchOn(*stream, *context);
}

grpc::Status WorkerService::Link(grpc::ServerContext* context,
                                 grpc::ServerReaderWriter<v1::LinkAck, v1::LinkMessage>* stream) {
  return LinkOn(*stream, *context);
}

grpc::Status WorkerService::HostSearchOn(HostStream& stream, const grpc::ServerContext& context) {
  return ServeLeased(context, access_, resources_.jobs, [&](const std::stop_token& stop) {
    absl::Status status = ServeHost(stream, access_, resources_, epochs_, stop);
    ReturnFreeMemory();
    return status;
  });
}

grpc::Status WorkerService::LinkOn(LinkStream& stream, const grpc::ServerContext& context) {
  return Serve(context, access_, [&] { return ServeLink(stream, epochs_); });
}

}  // namespace ice
