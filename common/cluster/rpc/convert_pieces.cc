#include "common/cluster/rpc/convert_pieces.h"

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"

namespace ice {

static_assert(static_cast<int>(polyomino::Kind::kBlokus) == v1::PieceJob::KIND_BLOKUS &&
              static_cast<int>(polyomino::Kind::kFree) == v1::PieceJob::KIND_FREE &&
              static_cast<int>(polyomino::Kind::kOneSided) == v1::PieceJob::KIND_ONE_SIDED &&
              static_cast<int>(polyomino::Kind::kFixed) == v1::PieceJob::KIND_FIXED);

v1::PieceJob ToProto(const polyomino::Query& query) {
  v1::PieceJob message;
  message.set_list(query.goal == polyomino::Goal::kList);
  message.set_kind(static_cast<v1::PieceJob::Kind>(query.kind));
  message.set_size(query.size);
  message.set_no_holes(query.no_holes);
  if (query.symmetry) {
    message.set_kind(v1::PieceJob::KIND_ONE_CLASS);
    message.set_symmetry(static_cast<uint32_t>(*query.symmetry));
  }
  if (query.goal == polyomino::Goal::kTable) {
    message.set_kind(v1::PieceJob::KIND_TABLE);
    message.set_smallest(query.smallest);
    message.set_terms(query.terms);
  }
  return message;
}

absl::StatusOr<polyomino::Query> FromProto(const v1::PieceJob& message) {
  if (!v1::PieceJob::Kind_IsValid(message.kind()) ||
      message.symmetry() >= polyomino::kSymmetryClasses) {
    return absl::InvalidArgumentError("an unknown kind of piece");
  }
  polyomino::Query query = {
      .goal = message.list() ? polyomino::Goal::kList : polyomino::Goal::kCount,
      .kind = polyomino::Kind::kFree,
      .size = message.size(),
      .no_holes = message.no_holes()};
  if (message.kind() == v1::PieceJob::KIND_TABLE) {
    query.goal = polyomino::Goal::kTable;
    query.smallest = message.smallest();
    query.terms = message.terms();
  } else if (message.kind() == v1::PieceJob::KIND_ONE_CLASS) {
    query.symmetry = static_cast<polyomino::SymmetryClass>(message.symmetry());
  } else {
    query.kind = static_cast<polyomino::Kind>(message.kind());
  }
  ICE_RETURN_IF_ERROR(CheckQuery(query));
  return query;
}

v1::PieceOrder ToProto(const polyomino::PieceRequest& request) {
  v1::PieceOrder message;
  *message.mutable_job() = ToProto(request.query);
  message.set_part(request.slice.number);
  message.set_parts(request.slice.count);
  message.set_after(std::string(request.after.begin(), request.after.end()));
  return message;
}

absl::StatusOr<polyomino::PieceRequest> FromProto(const v1::PieceOrder& message) {
  ICE_ASSIGN_OR_RETURN(const polyomino::Query query, FromProto(message.job()));
  const polyomino::Slice slice = {message.part(), message.parts()};
  ICE_RETURN_IF_ERROR(CheckQuery(query, slice));
  return polyomino::PieceRequest{query, slice, {message.after().begin(), message.after().end()}};
}

v1::Harvest ToProto(const polyomino::BatchResult& result) {
  v1::Harvest message;
  message.set_tally(result.tally);
  const std::span bytes = std::as_bytes(std::span(result.squares));
  message.mutable_squares()->assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  for (const polyomino::Subtotal& subtotal : result.subtotals) {
    v1::Harvest::Subtotal& added = *message.add_subtotals();
    added.set_term(subtotal.term);
    added.set_size(subtotal.size);
    added.set_low(absl::Uint128Low64(subtotal.count));
    added.set_high(absl::Uint128High64(subtotal.count));
  }
  return message;
}

absl::StatusOr<polyomino::BatchResult> FromProto(const v1::Harvest& message,
                                                 const polyomino::Query& query) {
  std::vector<polyomino::Subtotal> subtotals;
  for (const v1::Harvest::Subtotal& subtotal : message.subtotals()) {
    subtotals.push_back(
        {absl::MakeUint128(subtotal.high(), subtotal.low()), subtotal.term(), subtotal.size()});
  }
  return ReadBatchResult(query, message.tally(), message.squares(), std::move(subtotals));
}

v1::PieceEvent::Delivery ToProto(const polyomino::Delivery& delivery) {
  v1::PieceEvent::Delivery message;
  *message.mutable_harvest() = ToProto(delivery.result);
  message.set_last_seed(std::string(delivery.last_seed.begin(), delivery.last_seed.end()));
  message.set_progress(delivery.progress);
  message.set_worker(delivery.result.worker);
  return message;
}

absl::StatusOr<polyomino::Delivery> FromProto(const v1::PieceEvent::Delivery& message,
                                              const polyomino::Query& query) {
  if (message.last_seed().empty()) return absl::InvalidArgumentError("a delivery has no seed");
  ICE_ASSIGN_OR_RETURN(polyomino::BatchResult result, FromProto(message.harvest(), query));
  result.worker = message.worker();
  return polyomino::Delivery{std::move(result),
                             {message.last_seed().begin(), message.last_seed().end()},
                             message.progress()};
}

}  // namespace ice
