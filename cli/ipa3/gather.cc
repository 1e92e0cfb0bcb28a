#include "cli/ipa3/gather.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/command_line/report.h"
#include "common/command_line/time_limit.h"
#include "common/handover/hand_over.h"
#include "common/handover/piece_packing.h"

namespace ice::polyomino {
namespace {

// About a quarter of a second of one core. Less is done before workers would pay for reaching them.
constexpr Work kWorthWorkers = 0x1p28;

class Gatherer {
 public:
  Gatherer(const Options& options, const DeliverySink& sink)
      : flags_(options.cluster),
        sink_(sink),
        limits_{.threads = options.limits.Threads(), .deadline = options.limits.DeadlineFromNow()},
        rest_{options.query, options.slice} {}

  absl::Status Run() {
    if (flags_.require_cluster) return AskWorkers();
    if (WorkOf(rest_) >= kWorthWorkers) {
      absl::Status status = AskWorkers();
      if (status.ok() || !own_failure_.ok()) return status;
      if (!unconfigured_) Warn(absl::StrCat(status.message(), "; working locally"));
    }
    return RunLocalFarm(rest_, limits_, sink_);
  }

 private:
  absl::Status AskWorkers() {
    ICE_ASSIGN_OR_RETURN(const ClusterSettings cluster, LoadClusterSettings(flags_));
    unconfigured_ = cluster.empty();
    if (unconfigured_) return absl::UnavailableError(HowToNameACluster());
    const auto on_frame = [this](const Frame& frame) { return Handle(frame); };
    return HandOver(kPiecesVerb, cluster, Pack(rest_), on_frame).status();
  }

  absl::Status Handle(const Frame& frame) {
    if (frame.kind == FrameKind::kWarning) Warn(frame.payload);
    if (frame.kind != FrameKind::kProgress) return absl::OkStatus();
    ICE_ASSIGN_OR_RETURN(const auto delivery, Unpack<Delivery>(frame.payload));
    rest_.after = delivery.last_seed;
    own_failure_ = limits_.Check();
    if (own_failure_.ok()) own_failure_ = sink_(delivery);
    return own_failure_;
  }

  void Warn(absl::string_view warning) {
    if (!std::exchange(warned_, true)) Tell(kProgram, absl::StrCat("warning: ", warning));
  }

  const ClusterFlags& flags_;
  const DeliverySink& sink_;
  const Limits limits_;
  PieceRequest rest_;
  absl::Status own_failure_;  // Not the cluster's fault, so working locally would not help.
  bool unconfigured_ = false;
  bool warned_ = false;
};

}  // namespace

absl::Status Gather(const Options& options, const DeliverySink& sink) {
  const TimeLimitBackstop backstop(kProgram, options.limits.time_limit);
  return Gatherer(options, sink).Run();
}

}  // namespace ice::polyomino
