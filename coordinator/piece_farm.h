// The seed farm of common/polyomino, with workers for growers. This header includes no gRPC.

#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/polyomino/farm/farm.h"
#include "common/rpc/access.h"
#include "common/settings/cluster_settings.h"
#include "coordinator/roster.h"

namespace ice {

// Called one at a time, from any thread.
struct PieceObserver {
  polyomino::DeliverySink sink;
  std::function<void(const std::string&)> on_warning = [](const std::string&) {};
};

// How often a long job looks for workers that are new or back. Each look drops the batches in
// flight.
inline constexpr absl::Duration kPieceShift = absl::Minutes(1);

// Runs a request on the roster's workers. Unavailable when none is usable, at the start or later.
absl::Status FarmOutPieces(const polyomino::PieceRequest& request, const Roster& roster,
                           const Access& access, const PieceObserver& observer,
                           const std::stop_token& stop, absl::Duration shift = kPieceShift);

// A client's view: the same on the workers of its settings, or through its coordinator. One that is
// lost or unusable is Unavailable too.
absl::Status SubmitPieces(const ClusterSettings& cluster, const Access& access,
                          const polyomino::PieceRequest& request, const PieceObserver& observer,
                          const std::stop_token& stop);

}  // namespace ice
