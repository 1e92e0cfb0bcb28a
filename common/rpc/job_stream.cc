#include "common/rpc/job_stream.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/board/rules.h"
#include "common/rpc/chunks.h"
#include "common/rpc/convert.h"
#include "common/rpc/dialer.h"
#include "common/rpc/log.h"
#include "common/rpc/waiting.h"

namespace ice {
namespace {

absl::StatusOr<ClusterAnswer> CheckedAnswer(const v1::Answer& message, const ClusterJob& job) {
  absl::StatusOr<ClusterAnswer> answer = FromProto(message, job);
  absl::Status status = answer.status();
  if (status.ok() && std::holds_alternative<Solved>(*answer)) {
    status = Replay(job.puzzle, std::get<Solved>(*answer).moves);
  }
  if (status.ok()) return answer;
  return absl::InternalError(absl::StrCat("it gave a wrong answer: ", status.message()));
}

absl::StatusOr<ClusterJob> ReadJob(JobServerStream& stream, MemoryBudget& memory) {
  v1::JobRequest request;
  ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(stream, request, memory));
  if (!read || !request.has_job()) return absl::InvalidArgumentError("there is no job");
  return FromProto(request.job());
}

// A write fails only when the call has ended, and then the lease stops the job.
JobObserver RelayTo(JobServerStream& stream) {
  return {.on_started =
              [&stream](int threads) {
                v1::JobEvent event;
                event.mutable_started()->set_threads(threads);
                stream.Write(event);
              },
          .on_warning =
              [&stream](const std::string& warning) {
                Log(LogLevel::kWarn, warning);
                v1::JobEvent event;
                event.set_warning(warning);
                stream.Write(event);
              },
          .on_stats =
              [&stream](const JobStats& stats) {
                v1::JobEvent event;
                *event.mutable_stats() = ToProto(stats);
                WriteInChunks(stream, event);
              }};
}

}  // namespace

absl::StatusOr<ClusterAnswer> RequestJob(JobCallerStream& stream, const ClusterJob& job,
                                         const JobObserver& observer) {
  {
    v1::JobRequest request;
    *request.mutable_job() = ToProto(job);
    WriteInChunks(stream, request);  // If it fails, so does the first read.
  }
  v1::JobEvent event;
  while (true) {
    ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(stream, event));
    if (!read) return WhyEnded(stream);
    if (event.has_answer()) return CheckedAnswer(event.answer(), job);
    if (event.has_started()) observer.on_started(event.started().threads());
    if (event.has_warning()) observer.on_warning(event.warning());
    if (event.has_stats()) observer.on_stats(FromProto(event.stats()));
  }
}

absl::Status ServeJob(
    JobServerStream& stream, MemoryBudget& memory,
    absl::FunctionRef<absl::StatusOr<ClusterAnswer>(const ClusterJob&, const JobObserver&)> run) {
  ICE_ASSIGN_OR_RETURN(const ClusterJob job, ReadJob(stream, memory));
  MemoryClaim boards(memory);
  if (!boards.Grow(job.puzzle.start.bytes() + job.puzzle.end.bytes())) {
    return absl::ResourceExhaustedError("the boards are too big for the memory limit");
  }
  const std::string name = absl::StrCat(job.puzzle.start.width(), "x", job.puzzle.start.height(),
                                        job.counts() ? " count" : " puzzle", " of ",
                                        job.puzzle.start.CountBits(), " bits");
  Log(LogLevel::kDebug, "took a ", name);
  const absl::Duration began = Uptime();
  const absl::StatusOr<ClusterAnswer> answer = run(job, RelayTo(stream));
  Log(LogLevel::kInfo, name, ", ", absl::ToInt64Milliseconds(Uptime() - began),
      " ms: ", answer.ok() ? "answered" : answer.status().message());
  ICE_RETURN_IF_ERROR(answer.status());
  v1::JobEvent event;
  *event.mutable_answer() = ToProto(*answer);
  WriteInChunks(stream, event);
  return absl::OkStatus();
}

}  // namespace ice
