// Between the types of common/polyomino and their messages. Whatever is read is checked: an error
// is InvalidArgument.

#pragma once

#include "absl/status/statusor.h"
#include "common/polyomino/farm/farm.h"
#include "ice/v1/pieces.pb.h"

namespace ice {

v1::PieceJob ToProto(const polyomino::Job& job);
absl::StatusOr<polyomino::Job> FromProto(const v1::PieceJob& message);

v1::PieceOrder ToProto(const polyomino::Order& order);
absl::StatusOr<polyomino::Order> FromProto(const v1::PieceOrder& message);

v1::Harvest ToProto(const polyomino::Harvest& harvest);
absl::StatusOr<polyomino::Harvest> FromProto(const v1::Harvest& message, const polyomino::Job& job);

v1::PieceEvent::Delivery ToProto(const polyomino::Delivery& delivery);
absl::StatusOr<polyomino::Delivery> FromProto(const v1::PieceEvent::Delivery& message,
                                              const polyomino::Job& job);

}  // namespace ice
