#include "common/rpc/convert_pieces.h"

#include <span>
#include <string>

#include "common/base/status_macros.h"

namespace ice {

static_assert(static_cast<int>(polyomino::Kind::kBlokus) == v1::PieceJob::KIND_BLOKUS &&
              static_cast<int>(polyomino::Kind::kFree) == v1::PieceJob::KIND_FREE &&
              static_cast<int>(polyomino::Kind::kOneSided) == v1::PieceJob::KIND_ONE_SIDED &&
              static_cast<int>(polyomino::Kind::kFixed) == v1::PieceJob::KIND_FIXED);

v1::PieceJob ToProto(const polyomino::Job& job) {
  v1::PieceJob message;
  message.set_list(job.goal == polyomino::Goal::kList);
  message.set_kind(static_cast<v1::PieceJob::Kind>(job.kind));
  message.set_size(job.size);
  message.set_no_holes(job.no_holes);
  return message;
}

absl::StatusOr<polyomino::Job> FromProto(const v1::PieceJob& message) {
  if (!v1::PieceJob::Kind_IsValid(message.kind())) {
    return absl::InvalidArgumentError("an unknown kind of piece");
  }
  const polyomino::Job job = {
      .goal = message.list() ? polyomino::Goal::kList : polyomino::Goal::kCount,
      .kind = static_cast<polyomino::Kind>(message.kind()),
      .size = message.size(),
      .no_holes = message.no_holes()};
  ICE_RETURN_IF_ERROR(CheckJob(job));
  return job;
}

v1::PieceOrder ToProto(const polyomino::Order& order) {
  v1::PieceOrder message;
  *message.mutable_job() = ToProto(order.job);
  message.set_part(order.part.number);
  message.set_parts(order.part.count);
  message.set_after(std::string(order.after.begin(), order.after.end()));
  return message;
}

absl::StatusOr<polyomino::Order> FromProto(const v1::PieceOrder& message) {
  ICE_ASSIGN_OR_RETURN(const polyomino::Job job, FromProto(message.job()));
  const polyomino::Part part = {message.part(), message.parts()};
  ICE_RETURN_IF_ERROR(CheckJob(job, part));
  return polyomino::Order{job, part, {message.after().begin(), message.after().end()}};
}

v1::Harvest ToProto(const polyomino::Harvest& harvest) {
  v1::Harvest message;
  message.set_tally(harvest.tally);
  const std::span bytes = std::as_bytes(std::span(harvest.squares));
  message.mutable_squares()->assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return message;
}

absl::StatusOr<polyomino::Harvest> FromProto(const v1::Harvest& message,
                                             const polyomino::Job& job) {
  return ReadHarvest(job, message.tally(), message.squares());
}

v1::PieceEvent::Delivery ToProto(const polyomino::Delivery& delivery) {
  v1::PieceEvent::Delivery message;
  *message.mutable_harvest() = ToProto(delivery.harvest);
  message.set_last_seed(std::string(delivery.last_seed.begin(), delivery.last_seed.end()));
  message.set_progress(delivery.progress);
  message.set_worker(delivery.harvest.worker);
  return message;
}

absl::StatusOr<polyomino::Delivery> FromProto(const v1::PieceEvent::Delivery& message,
                                              const polyomino::Job& job) {
  if (message.last_seed().empty()) return absl::InvalidArgumentError("a delivery has no seed");
  ICE_ASSIGN_OR_RETURN(polyomino::Harvest harvest, FromProto(message.harvest(), job));
  harvest.worker = message.worker();
  return polyomino::Delivery{std::move(harvest),
                             {message.last_seed().begin(), message.last_seed().end()},
                             message.progress()};
}

}  // namespace ice
