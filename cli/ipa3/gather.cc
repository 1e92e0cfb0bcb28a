#include "cli/ipa3/gather.h"

#include "absl/strings/str_cat.h"
#include "cli/client/client.h"
#include "cli/ipa3/options.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/program/report.h"

namespace ice::polyomino {
namespace {

// About a quarter of a second of one core. Less is done before workers would pay for reaching them.
constexpr Work kWorthWorkers = 0x1p28;

// RunThroughHelper(), which `interrupt` ends for good.
absl::StatusOr<JobResult> RunUntil(const std::stop_token& interrupt, const ClusterSettings& cluster,
                                   const JobRequest& request, const EventSink& sink,
                                   const std::stop_token& stop) {
  const ChildStop either(stop, interrupt);
  absl::StatusOr<JobResult> result = RunThroughHelper(cluster, request, sink, either.token());
  if (interrupt.stop_requested()) return JobResult(absl::AbortedError("cancelled"));
  return result;
}

}  // namespace

absl::Status Gather(PieceRequest request, ClusterFlags flags, const Limits& limits,
                    const LocalFarmOptions& local, const DeliverySink& sink) {
  const ClientJob job = {
      .make_request = [&request] { return request; },
      .sink =
          [&](const JobEvent& event) {
            if (const auto* warning = std::get_if<Warning>(&event)) {
              Tell(kProgram, absl::StrCat("warning: ", warning->text));
            }
            const auto* delivery = std::get_if<Delivery>(&event);
            if (delivery == nullptr) return absl::OkStatus();
            request.after = delivery->last_seed;
            return sink(*delivery);
          },
      .overlap = Overlap::kNever,
      .deadline = limits.deadline,
      .run_remotely = std::bind_front(RunUntil, limits.stop),
  };
  flags.local |= !flags.require_cluster && WorkOf(request) < kWorthWorkers;
  return StatusOf(RunJob(flags, job, [&](auto /*stop*/, auto /*not_easy*/) -> JobResult {
    ICE_RETURN_IF_ERROR(RunLocalFarm(request, limits, sink, local));
    return Enumerated{};
  }));
}

}  // namespace ice::polyomino
