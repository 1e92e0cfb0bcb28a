#include "common/cluster/rpc/convert_search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"

namespace ice {
namespace {

static_assert(std::endian::native == std::endian::little, "keys are sent as they lie");
static_assert(static_cast<int>(Side::kBackward) == v1::SIDE_BACKWARD);
static_assert(static_cast<int>(SearchGoal::kAnyMoves) == v1::SearchSpec::GOAL_ANY_MOVES &&
              static_cast<int>(SearchGoal::kFewestMoves) == v1::SearchSpec::GOAL_FEWEST_MOVES &&
              static_cast<int>(SearchGoal::kCount) == v1::SearchSpec::GOAL_COUNT);
static_assert(static_cast<int>(RoundKind::kSettle) == v1::HostOrder::Round::KIND_SETTLE &&
              static_cast<int>(RoundKind::kMove) == v1::HostOrder::Round::KIND_MOVE);
static_assert(static_cast<int>(Selection::kForwardVisited) ==
                  v1::HostOrder::Export::SELECTION_FORWARD_VISITED &&
              static_cast<int>(Selection::kFrontierSample) ==
                  v1::HostOrder::Export::SELECTION_FRONTIER_SAMPLE);

// Cells travel as pairs of numbers.
using Numbers = google::protobuf::RepeatedField<int32_t>;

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

v1::Pruning PruningToProto(const Pruning& pruning) {
  v1::Pruning message;
  *message.mutable_changeable() = ToProto(pruning.changeable);
  if (pruning.slides) {
    Numbers& numbers = *message.mutable_slides()->mutable_cells();
    for (const Slide& slide : *pruning.slides) {
      AppendCells(std::array{slide.from, slide.to}, numbers);
    }
  }
  for (const WindowTable& window : pruning.windows) {
    v1::Pruning::Window& entry = *message.add_windows();
    AppendCells(window.cells, *entry.mutable_cells());
    entry.mutable_viable()->Add(window.viable.begin(), window.viable.end());
  }
  return message;
}

absl::StatusOr<std::vector<Slide>> SlidesFromProto(const Numbers& numbers, const Board& board) {
  ICE_ASSIGN_OR_RETURN(const std::vector<Cell> cells, CellsFromProto(numbers, board));
  if (cells.size() % 2 != 0) return Malformed("slides");
  std::vector<Slide> slides;
  for (size_t i = 0; i < cells.size(); i += 2) slides.push_back({cells[i], cells[i + 1]});
  return slides;
}

absl::StatusOr<Pruning> PruningFromProto(const v1::Pruning& message, const Board& start) {
  Pruning pruning;
  ICE_ASSIGN_OR_RETURN(pruning.changeable, FromProto(message.changeable()));
  if (message.has_slides()) {
    ICE_ASSIGN_OR_RETURN(pruning.slides, SlidesFromProto(message.slides().cells(), start));
  }
  for (const v1::Pruning::Window& window : message.windows()) {
    ICE_ASSIGN_OR_RETURN(std::vector<Cell> cells, CellsFromProto(window.cells(), start));
    pruning.windows.push_back(
        {.cells = std::move(cells), .viable = {window.viable().begin(), window.viable().end()}});
  }
  return pruning;
}

}  // namespace

v1::SearchSpec ToProto(const SearchSpec& spec) {
  v1::SearchSpec message;
  message.set_goal(static_cast<v1::SearchSpec::Goal>(spec.goal));
  *message.mutable_start() = ToProto(spec.puzzle.start);
  if (spec.goal != SearchGoal::kCount) *message.mutable_end() = ToProto(spec.puzzle.end);
  if (spec.pruning != nullptr) *message.mutable_pruning() = PruningToProto(*spec.pruning);
  return message;
}

absl::StatusOr<SearchSpec> FromProto(const v1::SearchSpec& message) {
  SearchSpec spec;
  ICE_ASSIGN_OR_RETURN(spec.goal, EnumFromProto<SearchGoal>(message.goal(), "goal"));
  ICE_ASSIGN_OR_RETURN(
      spec.puzzle,
      PuzzleFromProto(message.start(), spec.goal == SearchGoal::kCount ? nullptr : &message.end()));
  if (message.has_pruning()) {
    ICE_ASSIGN_OR_RETURN(Pruning pruning, PruningFromProto(message.pruning(), spec.puzzle.start));
    spec.pruning = std::make_shared<const Pruning>(std::move(pruning));
  }
  return spec;
}

v1::HostOrder::Round ToProto(const RoundOrder& order) {
  v1::HostOrder::Round message;
  message.set_side(static_cast<v1::Side>(order.side));
  message.set_stamp(order.stamp);
  message.set_quota(order.quota);
  message.set_kind(static_cast<v1::HostOrder::Round::Kind>(order.kind));
  return message;
}

absl::StatusOr<RoundOrder> FromProto(const v1::HostOrder::Round& message) {
  RoundOrder order = {.stamp = message.stamp(), .quota = message.quota()};
  ICE_ASSIGN_OR_RETURN(order.side, EnumFromProto<Side>(message.side(), "side"));
  ICE_ASSIGN_OR_RETURN(order.kind, EnumFromProto<RoundKind>(message.kind(), "round"));
  return order;
}

v1::HostOrder::Place ToProto(const Placement& placement) {
  const PartitionMap& map = placement.map;
  v1::HostOrder::Place message;
  message.set_seats(map.hosts);
  message.mutable_mask()->Add(map.mask.begin(), map.mask.end());
  message.set_owners(map.owners.data(), map.owners.size() * sizeof(uint16_t));
  message.set_visited_forward(placement.positions.forward);
  message.set_visited_backward(placement.positions.backward);
  return message;
}

absl::StatusOr<Placement> FromProto(const v1::HostOrder::Place& message) {
  if (message.owners().size() != kPartitions * sizeof(uint16_t)) return Malformed("map");
  Placement placement = {.map = {.hosts = message.seats(),
                                 .mask = {message.mask().begin(), message.mask().end()},
                                 .owners = std::vector<uint16_t>(kPartitions)},
                         .positions = {message.visited_forward(), message.visited_backward()}};
  std::memcpy(placement.map.owners.data(), message.owners().data(), message.owners().size());
  return placement;
}

v1::HostReply::Load ToProto(const HostLoad& load) {
  v1::HostReply::Load message;
  message.set_bytes_held(load.bytes_held);
  message.set_bytes_allowed(load.bytes_allowed);
  message.set_busy_nanoseconds(load.busy_nanoseconds);
  message.set_spills(load.spills);
  message.set_leaving(load.leaving);
  return message;
}

HostLoad FromProto(const v1::HostReply::Load& message) {
  return {.bytes_held = std::max<int64_t>(message.bytes_held(), 0),
          .bytes_allowed = std::max<int64_t>(message.bytes_allowed(), 0),
          .busy_nanoseconds = std::max<int64_t>(message.busy_nanoseconds(), 0),
          .spills = message.spills(),
          .leaving = message.leaving()};
}

v1::HostReply::Report ToProto(const HostReport& report) {
  v1::HostReply::Report message;
  message.set_expanded(report.expanded);
  message.set_generated(report.generated);
  message.set_postponed(report.postponed);
  message.set_visited_forward(report.visited.forward);
  message.set_visited_backward(report.visited.backward);
  message.set_frontier_forward(report.frontier.forward);
  message.set_frontier_backward(report.frontier.backward);
  message.set_deferred(report.deferred);
  message.set_least_new(report.least_new);
  *message.mutable_load() = ToProto(report.load);
  message.set_keys_sent(report.keys_sent);
  message.set_keys_accepted(report.keys_accepted);
  if (report.meeting) {
    message.mutable_meeting()->set_key(report.meeting->key);
    message.mutable_meeting()->set_stamp(report.meeting->stamp);
  }
  return message;
}

HostReport FromProto(const v1::HostReply::Report& message) {
  HostReport report = {.expanded = message.expanded(),
                       .generated = message.generated(),
                       .postponed = message.postponed(),
                       .visited = {message.visited_forward(), message.visited_backward()},
                       .frontier = {message.frontier_forward(), message.frontier_backward()},
                       .deferred = message.deferred(),
                       .keys_sent = message.keys_sent(),
                       .keys_accepted = message.keys_accepted(),
                       .least_new = std::string(message.least_new()),
                       .load = FromProto(message.load())};
  if (message.has_meeting()) {
    report.meeting = {.key = message.meeting().key(), .stamp = message.meeting().stamp()};
  }
  return report;
}

}  // namespace ice
