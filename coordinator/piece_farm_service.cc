#include "coordinator/piece_farm_service.h"

#include "common/base/status_macros.h"
#include "common/rpc/chunks.h"
#include "common/rpc/convert_pieces.h"
#include "common/rpc/log.h"
#include "common/rpc/server.h"
#include "common/rpc/waiting.h"
#include "coordinator/piece_farm.h"

namespace ice {
namespace {

PieceObserver RelayPiecesTo(grpc::ServerWriter<v1::PieceEvent>& stream) {
  return {.sink =
              [&stream](const polyomino::Delivery& delivery) {
                v1::PieceEvent event;
                *event.mutable_delivery() = ToProto(delivery);
                return WriteInChunks(stream, event) ? absl::OkStatus()
                                                    : absl::CancelledError("cancelled");
              },
          .on_warning =
              [&stream](const std::string& warning) {
                Log(LogLevel::kWarn, warning);
                v1::PieceEvent event;
                event.set_warning(warning);
                stream.Write(event);
              }};
}

}  // namespace

grpc::Status PieceFarmService::Enumerate(grpc::ServerContext* context,
                                         const v1::PieceOrder* request,
                                         grpc::ServerWriter<v1::PieceEvent>* stream) {
  const Access& access = workers_.access();
  return ServeLeased(*context, access, jobs_, [&](const std::stop_token& stop) -> absl::Status {
    ICE_ASSIGN_OR_RETURN(const polyomino::PieceRequest pieces, FromProto(*request));
    const absl::Duration began = Uptime();
    absl::Status status =
        FarmOutPieces(pieces, workers_.roster(), access, RelayPiecesTo(*stream), stop);
    Log(LogLevel::kInfo, "pieces of ", pieces.query.size, " squares, ",
        absl::ToInt64Milliseconds(Uptime() - began),
        " ms: ", status.ok() ? "finished" : status.message());
    return status;
  });
}

}  // namespace ice
