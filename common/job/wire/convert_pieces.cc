#include "common/job/wire/convert_pieces.h"

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"

namespace ice {

v1::PieceQuery ToProto(const polyomino::Query& query) {
  v1::PieceQuery message;
  message.set_list(query.goal == polyomino::Goal::kList);
  message.set_kind(static_cast<uint32_t>(query.kind));
  message.set_size(query.size);
  message.set_no_holes(query.no_holes);
  if (query.symmetry) message.set_symmetry(static_cast<uint32_t>(*query.symmetry));
  message.set_smallest(query.smallest);
  message.set_terms(query.terms);
  return message;
}

absl::StatusOr<polyomino::Query> FromProto(const v1::PieceQuery& message) {
  if (message.kind() > static_cast<uint32_t>(polyomino::Kind::kFixed) ||
      message.symmetry() >= polyomino::kSymmetryClasses) {
    return absl::InvalidArgumentError("an unknown kind of piece");
  }
  polyomino::Query query = {
      .goal = message.list() ? polyomino::Goal::kList : polyomino::Goal::kTable,
      .kind = static_cast<polyomino::Kind>(message.kind()),
      .size = message.size(),
      .no_holes = message.no_holes(),
      .smallest = message.smallest(),
      .terms = message.terms()};
  if (message.has_symmetry()) {
    query.symmetry = static_cast<polyomino::SymmetryClass>(message.symmetry());
  }
  ICE_RETURN_IF_ERROR(CheckQuery(query));
  return query;
}

v1::PieceRequest ToProto(const polyomino::PieceRequest& request) {
  v1::PieceRequest message;
  *message.mutable_query() = ToProto(request.query);
  message.set_slice(request.slice.number);
  message.set_slices(request.slice.count);
  message.set_after(std::string(request.after.begin(), request.after.end()));
  return message;
}

absl::StatusOr<polyomino::PieceRequest> FromProto(const v1::PieceRequest& message) {
  ICE_ASSIGN_OR_RETURN(const polyomino::Query query, FromProto(message.query()));
  const polyomino::Slice slice = {message.slice(), message.slices()};
  ICE_RETURN_IF_ERROR(CheckQuery(query, slice));
  return polyomino::PieceRequest{query, slice, {message.after().begin(), message.after().end()}};
}

v1::BatchResult ToProto(const polyomino::BatchResult& result) {
  v1::BatchResult message;
  const std::span bytes = std::as_bytes(std::span(result.squares));
  message.mutable_squares()->assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  for (const polyomino::Subtotal& subtotal : result.subtotals) {
    v1::BatchResult::Subtotal& added = *message.add_subtotals();
    added.set_term(subtotal.term);
    added.set_size(subtotal.size);
    added.set_low(absl::Uint128Low64(subtotal.count));
    added.set_high(absl::Uint128High64(subtotal.count));
  }
  return message;
}

absl::StatusOr<polyomino::BatchResult> FromProto(const v1::BatchResult& message,
                                                 const polyomino::Query& query) {
  std::vector<polyomino::Subtotal> subtotals;
  for (const v1::BatchResult::Subtotal& subtotal : message.subtotals()) {
    subtotals.push_back(
        {absl::MakeUint128(subtotal.high(), subtotal.low()), subtotal.term(), subtotal.size()});
  }
  return ReadBatchResult(query, message.squares(), std::move(subtotals));
}

v1::Delivery ToProto(const polyomino::Delivery& delivery) {
  v1::Delivery message;
  *message.mutable_result() = ToProto(delivery.result);
  message.set_last_seed(std::string(delivery.last_seed.begin(), delivery.last_seed.end()));
  message.set_progress(delivery.progress);
  message.set_worker(delivery.result.worker);
  return message;
}

absl::StatusOr<polyomino::Delivery> FromProto(const v1::Delivery& message,
                                              const polyomino::Query& query) {
  ICE_ASSIGN_OR_RETURN(polyomino::BatchResult result, FromProto(message.result(), query));
  result.worker = message.worker();
  return polyomino::Delivery{std::move(result),
                             {message.last_seed().begin(), message.last_seed().end()},
                             message.progress()};
}

v1::SweepProgress ToProto(const polyomino::SweepProgress& progress) {
  v1::SweepProgress message;
  message.set_seed(std::string(progress.seed.begin(), progress.seed.end()));
  message.set_share(progress.share);
  message.set_restored(progress.restored);
  return message;
}

polyomino::SweepProgress FromProto(const v1::SweepProgress& message) {
  return {{message.seed().begin(), message.seed().end()}, message.share(), message.restored()};
}

}  // namespace ice
