#include "common/cluster/rpc/convert.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/proof/find/witness_text.h"

namespace ice {
namespace {

static_assert(std::endian::native == std::endian::little, "rows and keys are sent as they lie");

// By their numbers in v1::Job::Engine.
constexpr auto kEngineNames = std::to_array<absl::string_view>(
    {"auto", "search", "anneal", "sat", "prove", "anneal,route,journey,prove,sat"});

constexpr int kMostShares = 1 << 16;
constexpr int kMostThreads = 1 << 16;

v1::Job::Engine NearestEngine(absl::string_view names) {
  const auto* same = std::ranges::find(kEngineNames, names);
  if (same != kEngineNames.end()) return static_cast<v1::Job::Engine>(same - kEngineNames.begin());
  return absl::StrContains(names, "search") ? v1::Job::ENGINE_AUTO : v1::Job::ENGINE_ALL_BUT_SEARCH;
}

size_t RowBytes(int width) { return (static_cast<size_t>(width) + 7) / 8; }

absl::StatusOr<Moves> MovesFromProto(const Numbers& numbers, const Board& board) {
  if (numbers.size() % 3 != 0) return Malformed("moves");
  Moves moves;
  for (int i = 0; i < numbers.size(); i += 3) {
    const Cell from = {numbers[i], numbers[i + 1]};
    const auto direction = static_cast<size_t>(numbers[i + 2]);
    if (!board.Contains(from) || direction >= kDirections.size()) return Malformed("move");
    moves.push_back({from, kDirections[direction]});
  }
  return moves;
}

}  // namespace

absl::Status Malformed(absl::string_view what) {
  return absl::InvalidArgumentError(absl::StrCat("malformed ", what));
}

v1::Board ToProto(const Board& board) {
  v1::Board message;
  message.set_width(board.width());
  message.set_height(board.height());
  const size_t row_bytes = RowBytes(board.width());
  std::string& rows = *message.mutable_rows();
  rows.resize(row_bytes * board.height());
  for (int y = 0; y < board.height(); ++y) {
    std::memcpy(&rows[y * row_bytes], board.Row(y).data(), row_bytes);
  }
  return message;
}

absl::StatusOr<Board> FromProto(const v1::Board& message) {
  ICE_RETURN_IF_ERROR(Board::CheckSize(message.width(), message.height()));
  const size_t row_bytes = RowBytes(message.width());
  if (message.rows().size() != row_bytes * message.height()) return Malformed("board size");
  Board board(message.width(), message.height());
  const int last_x = (board.width() - 1) % Board::kWordBits;
  for (int y = 0; y < board.height(); ++y) {
    std::memcpy(board.Row(y).data(), &message.rows()[y * row_bytes], row_bytes);
    if (board.Row(y).back() >> last_x > 1) return Malformed("board row");
  }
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

void AppendCells(std::span<const Cell> cells, Numbers& numbers) {
  for (const Cell cell : cells) {
    numbers.Add(cell.x);
    numbers.Add(cell.y);
  }
}

absl::StatusOr<std::vector<Cell>> CellsFromProto(const Numbers& numbers, const Board& board) {
  if (numbers.size() % 2 != 0) return Malformed("cells");
  std::vector<Cell> cells;
  for (int i = 0; i < numbers.size(); i += 2) {
    cells.push_back({numbers[i], numbers[i + 1]});
    if (!board.Contains(cells.back())) return Malformed("cell");
  }
  return cells;
}

v1::Job ToProto(const JobRequest& request) {
  v1::Job message;
  if (const auto* explore = std::get_if<ExploreRequest>(&request)) {
    *message.mutable_start() = ToProto(explore->start);
    message.set_workers_only(explore->workers_only);
    return message;
  }
  const auto& solve = std::get<SolveRequest>(request);
  *message.mutable_start() = ToProto(solve.puzzle.start);
  *message.mutable_end() = ToProto(solve.puzzle.end);
  message.set_engine(NearestEngine(solve.engines));
  message.set_engines(solve.engines);
  message.set_shortest(solve.shortest);
  message.set_seed(solve.seed);
  message.set_workers_only(solve.workers_only);
  message.set_list_positions(solve.list_positions);
  message.set_share_index(solve.share.index);
  message.set_share_count(solve.share.count);
  return message;
}

absl::StatusOr<JobRequest> FromProto(const v1::Job& message) {
  if (!v1::Job::Engine_IsValid(message.engine())) return Malformed("engine");
  const Share share = {message.share_index(), std::max(message.share_count(), 1)};
  if (share.index < 0 || share.index >= share.count || share.count > kMostShares) {
    return Malformed("share");
  }
  ICE_ASSIGN_OR_RETURN(
      Puzzle puzzle,
      PuzzleFromProto(message.start(), message.has_end() ? &message.end() : nullptr));
  if (!message.has_end()) return ExploreRequest{std::move(puzzle.start), message.workers_only()};
  const absl::string_view engines = message.engines();
  return SolveRequest{
      .puzzle = std::move(puzzle),
      .engines = std::string(engines.empty() ? kEngineNames[message.engine()] : engines),
      .shortest = message.shortest(),
      .seed = message.seed(),
      .share = share,
      .workers_only = message.workers_only(),
      .list_positions = message.list_positions()};
}

v1::Answer ToProto(const JobResult& result) {
  v1::Answer message;
  if (const auto* solved = std::get_if<Solved>(&result)) {
    Numbers& numbers = *message.mutable_solved()->mutable_moves();
    for (const Move& move : solved->moves) {
      AppendCells({&move.from, 1}, numbers);
      numbers.Add(static_cast<int>(move.direction));
    }
  } else if (const auto* impossible = std::get_if<Impossible>(&result)) {
    message.mutable_impossible()->set_witness(FormatRefutation(impossible->why));
  } else {
    const auto& [positions, by_depth] = std::get<Explored>(result);
    message.set_positions(positions);
    message.mutable_by_depth()->Add(by_depth.begin(), by_depth.end());
  }
  return message;
}

absl::StatusOr<JobResult> FromProto(const v1::Answer& message, const JobRequest& request) {
  if (message.positions() > 0) {
    return Explored{message.positions(), {message.by_depth().begin(), message.by_depth().end()}};
  }
  const auto* solve = std::get_if<SolveRequest>(&request);
  if (solve != nullptr && message.has_solved()) {
    ICE_ASSIGN_OR_RETURN(Moves moves,
                         MovesFromProto(message.solved().moves(), solve->puzzle.start));
    return Solved{std::move(moves)};
  }
  if (solve != nullptr && message.has_impossible()) {
    absl::StatusOr<Refutation> why = ParseRefutation(message.impossible().witness());
    if (why.ok()) return Impossible{*std::move(why)};
  }
  return Malformed("answer");
}

v1::JobStats ToProto(const JobStats& stats) {
  v1::JobStats message;
  for (const EngineStats& engine : stats.engines) {
    v1::JobStats::Engine& entry = *message.add_engines();
    entry.set_name(engine.engine);
    entry.set_effort(engine.effort);
    entry.set_detail(engine.detail);
    entry.set_answered(engine.answered);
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

JobStats FromProto(const v1::JobStats& message) {
  JobStats stats = {.restarts = message.restarts()};
  for (const v1::JobStats::Engine& entry : message.engines()) {
    stats.engines.push_back({.engine = entry.name(),
                             .effort = entry.effort(),
                             .detail = entry.detail(),
                             .answered = entry.answered()});
  }
  for (const v1::JobStats::Worker& entry : message.workers()) {
    stats.workers.push_back({.address = entry.address(),
                             .positions = entry.positions(),
                             .bytes_sent = entry.bytes_sent(),
                             .effort = entry.effort()});
  }
  return stats;
}

v1::Endpoint ToProto(const Endpoint& endpoint) {
  v1::Endpoint message;
  message.set_host(endpoint.address.host);
  message.set_port(endpoint.address.port);
  message.set_ip(endpoint.ip);
  return message;
}

absl::StatusOr<Endpoint> FromProto(const v1::Endpoint& message) {
  const auto checked = [&message](const std::string& host) {
    return ParseAddress(Address{host, message.port()}.ToString(), message.port());
  };
  ICE_ASSIGN_OR_RETURN(Address address, checked(message.host()));
  if (!message.ip().empty()) ICE_RETURN_IF_ERROR(checked(message.ip()).status());
  return Endpoint{std::move(address), message.ip()};
}

v1::WorkerInfo ToProto(const WorkerInfo& info) {
  v1::WorkerInfo message;
  message.set_id(info.id);
  message.set_version(info.version);
  message.set_threads(info.threads);
  message.set_memory_limit(info.memory_limit);
  message.set_memory_used(info.memory_used);
  message.set_jobs(info.jobs);
  if (info.advertised) *message.mutable_advertised() = ToProto(*info.advertised);
  message.set_host_name(info.host_name);
  return message;
}

absl::StatusOr<WorkerInfo> FromProto(const v1::WorkerInfo& message) {
  if (message.threads() < 1 || message.threads() > kMostThreads) return Malformed("thread count");
  WorkerInfo info = {.id = message.id(),
                     .version = message.version(),
                     .threads = message.threads(),
                     .memory_limit = message.memory_limit(),
                     .memory_used = message.memory_used(),
                     .jobs = message.jobs()};
  if (message.has_advertised()) {
    ICE_ASSIGN_OR_RETURN(info.advertised, FromProto(message.advertised()));
  }
  // A machine may bear a name that is no host name, and still be a good worker.
  if (ParseAddress(message.host_name(), kWorkerPort).ok()) info.host_name = message.host_name();
  return info;
}

}  // namespace ice
