#include "cli/remote/verbs.h"
#include "common/base/status_macros.h"
#include "common/handover/piece_packing.h"
#include "common/rpc/log.h"
#include "coordinator/piece_farm.h"

namespace ice {

absl::StatusOr<std::string> RunPiecesVerb(const Errand& errand) {
  ICE_ASSIGN_OR_RETURN(const auto request, Unpack<polyomino::PieceRequest>(errand.job));
  const PieceObserver observer = {
      .sink =
          [&](const polyomino::Delivery& delivery) {
            return errand.parent.Send(FrameKind::kProgress, Pack(delivery));
          },
      .on_warning =
          [&](const std::string& warning) {
            Log(LogLevel::kWarn, warning);
            errand.parent.Send(FrameKind::kWarning, warning).IgnoreError();
          },
  };
  ICE_RETURN_IF_ERROR(SubmitPieces(errand.cluster, errand.access, request, observer, {}));
  return "";
}

}  // namespace ice
