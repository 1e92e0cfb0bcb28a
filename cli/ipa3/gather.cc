#include "cli/ipa3/gather.h"

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "cli/ipa3/options.h"
#include "common/base/status_macros.h"
#include "common/polyomino/farm/room.h"
#include "common/program/report.h"

namespace ice::polyomino {
namespace {

// About a quarter of a second of one core. A smaller job is done here before workers could help.
constexpr Work kWorthWorkers = 0x1p28;

void Warn(absl::string_view text) { Tell(kProgram, absl::StrCat("warning: ", text)); }

// A count that runs out of memory does so only after a good part of its time.
void WarnOfTightMemory(const PieceRequest& request, const Room& room) {
  if (WorkOf(request) < kWorthWorkers) return;
  if (const std::optional<std::string> doubt = DoubtAboutRoomHere(request, room)) Warn(*doubt);
}

}  // namespace

absl::Status Gather(PieceRequest request, ClusterFlags flags, const Limits& limits,
                    const GrowOptions& options, const DeliverySink& sink,
                    const JobCheckpoint& checkpoint) {
  const ClientJob job = {
      .make_request = [&request] { return request; },
      .sink =
          [&](const JobEvent& event) {
            if (const auto* warning = std::get_if<Warning>(&event)) Warn(warning->text);
            if (const auto* progress = std::get_if<SweepProgress>(&event)) {
              options.on_progress(*progress);
            }
            const auto* delivery = std::get_if<Delivery>(&event);
            if (delivery == nullptr) return absl::OkStatus();
            request.after = delivery->last_seed;
            return sink(*delivery);
          },
      .overlap = Overlap::kNever,
      .deadline = limits.deadline,
      .checkpoint = checkpoint,
  };
  flags.local |= !flags.require_cluster && WorkOf(request) < kWorthWorkers;
  return StatusOf(
      RunJob(flags, job, [&](const std::stop_token& stop, auto /*not_easy*/) -> Verdict {
        Limits own = limits;
        own.stop = stop;
        if (checkpoint.file != nullptr) own.deadline = absl::InfiniteFuture();
        WarnOfTightMemory(request, RoomOf(*limits.memory, options.spill));
        ICE_RETURN_IF_ERROR(RunLocalFarm(request, own, sink, options));
        return Enumerated{};
      }));
}

}  // namespace ice::polyomino
