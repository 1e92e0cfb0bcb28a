#include "common/job/wire/convert.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/board_fields.h"
#include "common/job/wire/convert_pieces.h"
#include "common/proof/find/witness_text.h"

namespace ice {
namespace {

constexpr int kMostShares = 1 << 16;

void FillRequest(const SolveRequest& request, v1::JobRequest::Solve& message) {
  *message.mutable_start() = ToProto(request.puzzle.start);
  *message.mutable_end() = ToProto(request.puzzle.end);
  message.set_engines(request.engines);
  message.set_shortest(request.shortest);
  message.set_seed(request.seed);
  message.set_share_index(request.share.index);
  message.set_share_count(request.share.count);
  message.set_workers_only(request.workers_only);
  message.set_list_positions(request.list_positions);
}

absl::StatusOr<SolveRequest> SolveFromProto(const v1::JobRequest::Solve& message) {
  const Share share = {message.share_index(), message.share_count()};
  if (share.index < 0 || share.index >= share.count || share.count > kMostShares) {
    return Malformed("share");
  }
  ICE_ASSIGN_OR_RETURN(Puzzle puzzle, PuzzleFromProto(message.start(), &message.end()));
  return SolveRequest{.puzzle = std::move(puzzle),
                      .engines = std::string(message.engines()),
                      .shortest = message.shortest(),
                      .seed = message.seed(),
                      .share = share,
                      .workers_only = message.workers_only(),
                      .list_positions = message.list_positions()};
}

absl::StatusOr<Moves> MovesFromBytes(absl::string_view bytes) {
  FieldReader fields(bytes);
  Moves moves = TakeMoves(fields);
  if (!fields.finished()) return Malformed("moves");
  return moves;
}

void FillRequest(const ShortenRequest& request, v1::JobRequest::Shorten& message) {
  *message.mutable_start() = ToProto(request.puzzle.start);
  *message.mutable_end() = ToProto(request.puzzle.end);
  PutMoves(request.moves, *message.mutable_moves());
  message.set_microseconds(absl::ToInt64Microseconds(request.time));
  message.set_seed(request.seed);
  message.set_searches(request.searches);
}

absl::StatusOr<ShortenRequest> ShortenFromProto(const v1::JobRequest::Shorten& message) {
  ICE_ASSIGN_OR_RETURN(Puzzle puzzle, PuzzleFromProto(message.start(), &message.end()));
  ICE_ASSIGN_OR_RETURN(Moves moves, MovesFromBytes(message.moves()));
  return ShortenRequest{std::move(puzzle), std::move(moves),
                        absl::Microseconds(message.microseconds()), message.seed(),
                        message.searches()};
}

absl::StatusOr<Verdict> ReasonFromProto(const v1::Verdict::GaveUp& message) {
  const absl::Status why = FromProto(message.why());
  const int reason = message.reason();
  if (why.ok() || reason < 0 || reason > static_cast<int>(GaveUp::kMostTellingReason)) {
    return Malformed("reason");
  }
  return Verdict(GaveUp(static_cast<GaveUp::Reason>(reason), why));
}

v1::JobStats StatsToProto(const JobStats& stats) {
  v1::JobStats message;
  for (const EngineStats& engine : stats.engines) {
    v1::JobStats::Engine& entry = *message.add_engines();
    entry.set_name(engine.engine);
    entry.set_effort(engine.effort);
    entry.set_detail(engine.detail);
    entry.set_answered(engine.answered);
    entry.set_least_moves(engine.least_moves);
  }
  for (const WorkerStats& worker : stats.workers) {
    v1::JobStats::Worker& entry = *message.add_workers();
    entry.set_address(worker.address);
    entry.set_positions(worker.positions);
    entry.set_bytes_sent(worker.bytes_sent);
    entry.set_effort(worker.effort);
  }
  message.set_restarts(stats.restarts);
  return message;
}

JobStats StatsFromProto(const v1::JobStats& message) {
  JobStats stats = {.restarts = message.restarts()};
  for (const v1::JobStats::Engine& entry : message.engines()) {
    stats.engines.push_back({.engine = entry.name(),
                             .effort = entry.effort(),
                             .detail = entry.detail(),
                             .answered = entry.answered(),
                             .least_moves = entry.least_moves()});
  }
  for (const v1::JobStats::Worker& entry : message.workers()) {
    stats.workers.push_back({.address = entry.address(),
                             .positions = entry.positions(),
                             .bytes_sent = entry.bytes_sent(),
                             .effort = entry.effort()});
  }
  return stats;
}

}  // namespace

absl::Status Malformed(absl::string_view what) {
  return absl::InvalidArgumentError(absl::StrCat("malformed ", what));
}

v1::Status ToProto(const absl::Status& status) {
  v1::Status message;
  message.set_code(static_cast<int>(status.code()));
  message.set_message(std::string(status.message()));
  return message;
}

absl::Status FromProto(const v1::Status& message) {
  return {static_cast<absl::StatusCode>(message.code()), message.message()};
}

v1::Board ToProto(const Board& board) {
  v1::Board message;
  message.set_width(board.width());
  message.set_height(board.height());
  PutRows(board, *message.mutable_rows());
  return message;
}

absl::StatusOr<Board> FromProto(const v1::Board& message) {
  ICE_RETURN_IF_ERROR(Board::CheckSize(message.width(), message.height()));
  FieldReader fields(message.rows());
  Board board = TakeRows(fields, message.width(), message.height());
  if (!fields.finished()) return Malformed("board");
  return board;
}

absl::StatusOr<Puzzle> PuzzleFromProto(const v1::Board& start, const v1::Board* end) {
  Puzzle puzzle;
  ICE_ASSIGN_OR_RETURN(puzzle.start, FromProto(start));
  if (end == nullptr) return puzzle;
  if (end->width() != start.width() || end->height() != start.height()) {
    return absl::InvalidArgumentError("the start and the end differ in size");
  }
  ICE_ASSIGN_OR_RETURN(puzzle.end, FromProto(*end));
  return puzzle;
}

v1::JobRequest ToProto(const JobRequest& request) {
  v1::JobRequest message;
  if (const auto* solve = std::get_if<SolveRequest>(&request)) {
    FillRequest(*solve, *message.mutable_solve());
  } else if (const auto* shorten = std::get_if<ShortenRequest>(&request)) {
    FillRequest(*shorten, *message.mutable_shorten());
  } else if (const auto* explore = std::get_if<ExploreRequest>(&request)) {
    *message.mutable_explore()->mutable_start() = ToProto(explore->start);
    message.mutable_explore()->set_workers_only(explore->workers_only);
  } else {
    *message.mutable_pieces() = ToProto(std::get<polyomino::PieceRequest>(request));
  }
  return message;
}

absl::StatusOr<JobRequest> FromProto(const v1::JobRequest& message) {
  if (message.has_solve()) return SolveFromProto(message.solve());
  if (message.has_shorten()) return ShortenFromProto(message.shorten());
  if (message.has_pieces()) return FromProto(message.pieces());
  if (!message.has_explore()) return Malformed("request");
  ICE_ASSIGN_OR_RETURN(Board start, FromProto(message.explore().start()));
  return ExploreRequest{std::move(start), message.explore().workers_only()};
}

v1::JobEvent ToProto(const JobEvent& event) {
  v1::JobEvent message;
  if (const auto* started = std::get_if<Started>(&event)) {
    message.set_started(started->threads);
  } else if (const auto* warning = std::get_if<Warning>(&event)) {
    message.set_warning(warning->text);
  } else if (const auto* stats = std::get_if<JobStats>(&event)) {
    *message.mutable_stats() = StatsToProto(*stats);
  } else if (const auto* shortened = std::get_if<Shortened>(&event)) {
    PutMoves(shortened->moves, *message.mutable_shortened());
  } else if (const auto* block = std::get_if<PositionBlock>(&event)) {
    message.mutable_positions()->set_count(block->count);
    message.mutable_positions()->set_frame(block->frame);
  } else if (const auto* progress = std::get_if<polyomino::SweepProgress>(&event)) {
    *message.mutable_sweep_progress() = ToProto(*progress);
  } else {
    *message.mutable_delivery() = ToProto(std::get<polyomino::Delivery>(event));
  }
  return message;
}

absl::StatusOr<JobEvent> FromProto(const v1::JobEvent& message, const JobRequest& request) {
  if (message.has_started()) return Started{message.started()};
  if (message.has_warning()) return Warning{std::string(message.warning())};
  if (message.has_stats()) return StatsFromProto(message.stats());
  if (message.has_sweep_progress()) return FromProto(message.sweep_progress());
  if (message.has_shortened()) {
    ICE_ASSIGN_OR_RETURN(Moves moves, MovesFromBytes(message.shortened()));
    return Shortened{std::move(moves)};
  }
  if (message.has_positions()) {
    return PositionBlock{message.positions().count(), std::string(message.positions().frame())};
  }
  const auto* pieces = std::get_if<polyomino::PieceRequest>(&request);
  if (pieces == nullptr || !message.has_delivery()) return Malformed("event");
  return FromProto(message.delivery(), pieces->query);
}

v1::Verdict ToProto(const Verdict& verdict) {
  v1::Verdict message;
  if (const auto* solved = std::get_if<Solved>(&verdict)) {
    PutMoves(solved->moves, *message.mutable_moves());
  } else if (const auto* impossible = std::get_if<Impossible>(&verdict)) {
    message.set_witness(FormatRefutation(impossible->why));
  } else if (const auto* explored = std::get_if<Explored>(&verdict)) {
    message.mutable_explored()->set_positions(explored->positions);
    message.mutable_explored()->mutable_by_depth()->Add(explored->by_depth.begin(),
                                                        explored->by_depth.end());
  } else if (const auto* gave_up = std::get_if<GaveUp>(&verdict)) {
    message.mutable_gave_up()->set_reason(static_cast<int>(gave_up->reason));
    *message.mutable_gave_up()->mutable_why() = ToProto(gave_up->why);
  } else {
    message.mutable_enumerated();
  }
  return message;
}

absl::StatusOr<Verdict> FromProto(const v1::Verdict& message, const JobRequest& request) {
  if (message.has_gave_up()) return ReasonFromProto(message.gave_up());
  if (std::holds_alternative<polyomino::PieceRequest>(request)) {
    if (message.has_enumerated()) return Verdict(Enumerated{});
  } else if (std::holds_alternative<ExploreRequest>(request)) {
    const auto& by_depth = message.explored().by_depth();
    const Explored explored = {message.explored().positions(), {by_depth.begin(), by_depth.end()}};
    if (explored.positions > 0 && !by_depth.empty()) return Verdict(explored);
  } else if (message.has_moves()) {
    ICE_ASSIGN_OR_RETURN(Moves moves, MovesFromBytes(message.moves()));
    return Verdict(Solved{std::move(moves)});
  } else if (message.has_witness()) {
    ICE_ASSIGN_OR_RETURN(Refutation why, ParseRefutation(message.witness()));
    return Verdict(Impossible{std::move(why)});
  }
  return Malformed("answer");
}

}  // namespace ice
