// Between the types of common/polyomino and their messages. Whatever is read is checked: an error
// is InvalidArgument.

#pragma once

#include "absl/status/statusor.h"
#include "common/polyomino/farm/farm.h"
#include "ice/v1/piece_types.pb.h"

namespace ice {

v1::PieceQuery ToProto(const polyomino::Query& query);
absl::StatusOr<polyomino::Query> FromProto(const v1::PieceQuery& message);

v1::PieceRequest ToProto(const polyomino::PieceRequest& request);
absl::StatusOr<polyomino::PieceRequest> FromProto(const v1::PieceRequest& message);

v1::BatchResult ToProto(const polyomino::BatchResult& result);
absl::StatusOr<polyomino::BatchResult> FromProto(const v1::BatchResult& message,
                                                 const polyomino::Query& query);

v1::Delivery ToProto(const polyomino::Delivery& delivery);
absl::StatusOr<polyomino::Delivery> FromProto(const v1::Delivery& message,
                                              const polyomino::Query& query);

v1::SweepProgress ToProto(const polyomino::SweepProgress& progress);
polyomino::SweepProgress FromProto(const v1::SweepProgress& message);

}  // namespace ice
