#include "common/cluster/rpc/job_stream.h"

#include <string>
#include <utility>

#include "common/base/status_macros.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/chunks.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/convert_pieces.h"
#include "common/cluster/rpc/dialer.h"

namespace ice {
namespace {

// Only a daemon's own errors carry a detail.
absl::StatusOr<JobResult> ResultOfFailedCall(const grpc::Status& status) {
  if (status.ok()) return absl::UnavailableError("it ended the call early");
  absl::Status error = FromGrpc(status);
  if (status.error_details().empty() || absl::IsCancelled(error)) return error;
  return GaveUp(error);
}

// The events that both kinds of stream have.
template <typename Message>
absl::Status RelayCommonEvent(const Message& message, const EventSink& sink) {
  if (message.has_started()) return sink(Started{message.started().threads()});
  if (message.has_warning()) return sink(Warning{std::string(message.warning())});
  return absl::OkStatus();
}

void SetOwnEvent(const JobEvent& event, v1::JobEvent& message) {
  if (const auto* stats = std::get_if<JobStats>(&event)) *message.mutable_stats() = ToProto(*stats);
  if (const auto* block = std::get_if<PositionBlock>(&event)) {
    message.mutable_positions()->set_count(block->count);
    message.mutable_positions()->set_frame(block->frame);
  }
}

void SetOwnEvent(const JobEvent& event, v1::PieceEvent& message) {
  if (const auto* delivery = std::get_if<polyomino::Delivery>(&event)) {
    *message.mutable_delivery() = ToProto(*delivery);
  }
}

template <typename Message, typename Stream>
JobResult RunAndRelay(const JobRequest& request, const JobRunner& run, Stream& stream) {
  return run(request, [&stream](const JobEvent& event) {
    Message message;
    if (const auto* started = std::get_if<Started>(&event)) {
      message.mutable_started()->set_threads(started->threads);
    } else if (const auto* warning = std::get_if<Warning>(&event)) {
      Log(LogLevel::kWarn, warning->text);
      message.set_warning(warning->text);
    } else {
      SetOwnEvent(event, message);
    }
    return WriteInChunks(stream, message) ? absl::OkStatus() : absl::CancelledError("cancelled");
  });
}

template <typename Stream>
absl::StatusOr<JobRequest> ReadRequest(Stream& stream, MemoryBudget& memory, MemoryClaim& boards) {
  v1::JobRequest message;
  ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(stream, message, memory));
  if (!read || !message.has_job()) return absl::InvalidArgumentError("there is no job");
  ICE_ASSIGN_OR_RETURN(JobRequest request, FromProto(message.job()));
  const auto* solve = std::get_if<SolveRequest>(&request);
  if (boards.Grow(solve != nullptr ? 2 * solve->puzzle.start.bytes()
                                   : std::get<ExploreRequest>(request).start.bytes())) {
    return request;
  }
  return absl::ResourceExhaustedError("the boards are too big for the memory limit");
}

}  // namespace

absl::StatusOr<JobResult> FollowJob(grpc::ClientReaderWriter<v1::JobRequest, v1::JobEvent>& stream,
                                    const JobRequest& request, const EventSink& sink) {
  {
    v1::JobRequest message;
    *message.mutable_job() = ToProto(request);
    WriteInChunks(stream, message);  // If it fails, so does the first read.
  }
  for (v1::JobEvent event;;) {
    ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(stream, event));
    if (!read) return ResultOfFailedCall(stream.Finish());
    ICE_RETURN_IF_ERROR(RelayCommonEvent(event, sink));
    if (event.has_stats()) ICE_RETURN_IF_ERROR(sink(FromProto(event.stats())));
    if (event.has_positions()) {
      const v1::JobEvent::Positions& block = event.positions();
      ICE_RETURN_IF_ERROR(sink(PositionBlock{block.count(), std::string(block.frame())}));
    }
    if (!event.has_answer()) continue;
    ICE_ASSIGN_OR_RETURN(JobResult result, FromProto(event.answer(), request));
    ICE_RETURN_IF_ERROR(CheckResult(request, result));
    return result;
  }
}

absl::StatusOr<JobResult> FollowJob(grpc::ClientReader<v1::PieceEvent>& stream,
                                    const polyomino::PieceRequest& request, const EventSink& sink) {
  for (v1::PieceEvent event;;) {
    ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(stream, event));
    if (!read) break;
    ICE_RETURN_IF_ERROR(RelayCommonEvent(event, sink));
    if (!event.has_delivery()) continue;
    ICE_ASSIGN_OR_RETURN(polyomino::Delivery delivery, FromProto(event.delivery(), request.query));
    ICE_RETURN_IF_ERROR(sink(std::move(delivery)));
  }
  const grpc::Status status = stream.Finish();
  return status.ok() ? JobResult(Enumerated{}) : ResultOfFailedCall(status);
}

absl::Status ServeJob(grpc::ServerReaderWriter<v1::JobEvent, v1::JobRequest>& stream,
                      MemoryBudget& memory, const JobRunner& run) {
  MemoryClaim boards(memory);
  ICE_ASSIGN_OR_RETURN(const JobRequest request, ReadRequest(stream, memory, boards));
  const JobResult result = RunAndRelay<v1::JobEvent>(request, run, stream);
  ICE_RETURN_IF_ERROR(StatusOf(result));
  v1::JobEvent event;
  *event.mutable_answer() = ToProto(result);
  WriteInChunks(stream, event);
  return absl::OkStatus();
}

absl::Status ServeJob(const v1::PieceOrder& order, grpc::ServerWriter<v1::PieceEvent>& stream,
                      const JobRunner& run) {
  ICE_ASSIGN_OR_RETURN(const JobRequest request, FromProto(order));
  return StatusOf(RunAndRelay<v1::PieceEvent>(request, run, stream));
}

}  // namespace ice
