#include "cli/ipa3/gather.h"

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/client/client.h"
#include "common/command_line/report.h"

namespace ice::polyomino {
namespace {

// About a quarter of a second of one core. Less is done before workers would pay for reaching them.
constexpr Work kWorthWorkers = 0x1p28;

}  // namespace

absl::Status Gather(const Options& options, const DeliverySink& sink) {
  const Limits limits = {.threads = options.limits.Threads(),
                         .deadline = options.limits.DeadlineFromNow()};
  PieceRequest rest = {options.query, options.slice};
  const ClientJob job = {
      .make_request = [&rest] { return rest; },
      .sink =
          [&](const JobEvent& event) {
            if (const auto* warning = std::get_if<Warning>(&event)) {
              Tell(kProgram, absl::StrCat("warning: ", warning->text));
            }
            const auto* delivery = std::get_if<Delivery>(&event);
            if (delivery == nullptr) return absl::OkStatus();
            rest.after = delivery->last_seed;
            return sink(*delivery);
          },
      .overlap = Overlap::kNever,
      .deadline = limits.deadline,
  };
  ClusterFlags flags = options.cluster;
  flags.local |= !flags.require_cluster && WorkOf(rest) < kWorthWorkers;
  return StatusOf(RunJob(flags, job, [&](auto /*stop*/, auto /*not_easy*/) -> JobResult {
    ICE_RETURN_IF_ERROR(RunLocalFarm(rest, limits, sink));
    return Enumerated{};
  }));
}

}  // namespace ice::polyomino
