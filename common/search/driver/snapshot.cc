#include "common/search/driver/snapshot.h"

#include <array>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/checkpoint/board_fields.h"
#include "common/proof/find/witness_text.h"

namespace ice {
namespace {

constexpr uint64_t kHeadVersion = 1;

// No count comes near this, and no sum or product of counts overflows.
constexpr uint64_t kMostCount = uint64_t{1} << 48;

void PutWords(std::span<const uint64_t> words, std::string& record) {
  PutBytes({reinterpret_cast<const char*>(words.data()), words.size_bytes()}, record);
}

std::vector<uint64_t> TakeWords(FieldReader& fields) {
  const absl::string_view bytes = fields.Bytes();
  std::vector<uint64_t> words(bytes.size() / sizeof(uint64_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint64_t));
  return words;
}

void PutCell(Cell cell, std::string& record) {
  PutNumber(cell.x, record);
  PutNumber(cell.y, record);
}

Cell TakeCell(FieldReader& fields) {
  const auto x = static_cast<int>(fields.Number(Board::kMaxSide));
  return {x, static_cast<int>(fields.Number(Board::kMaxSide))};
}

// Every item of a list takes a byte or more, which bounds what a damaged length can allocate.
size_t TakeLength(FieldReader& fields) { return fields.Number(fields.rest().size()); }

void PutPruning(const Pruning& pruning, std::string& record) {
  PutRows(pruning.changeable, record);
  PutNumber(pruning.slides.has_value(), record);
  if (pruning.slides) {
    PutNumber(pruning.slides->size(), record);
    for (const Slide slide : *pruning.slides) {
      PutCell(slide.from, record);
      PutCell(slide.to, record);
    }
  }
  PutNumber(pruning.windows.size(), record);
  for (const WindowTable& window : pruning.windows) {
    PutNumber(window.cells.size(), record);
    for (const Cell cell : window.cells) PutCell(cell, record);
    PutWords(window.viable, record);
  }
  PutBytes(FormatChain(pruning.chain), record);
}

absl::StatusOr<Pruning> TakePruning(FieldReader& fields, const Board& start) {
  Pruning pruning = {.changeable = TakeRows(fields, start.width(), start.height())};
  if (fields.Number(1) == 1) {
    for (Slide& slide : pruning.slides.emplace(TakeLength(fields))) {
      slide = {TakeCell(fields), TakeCell(fields)};
    }
  }
  pruning.windows.resize(TakeLength(fields));
  for (WindowTable& window : pruning.windows) {
    window.cells.resize(TakeLength(fields));
    for (Cell& cell : window.cells) cell = TakeCell(fields);
    window.viable = TakeWords(fields);
  }
  ICE_ASSIGN_OR_RETURN(pruning.chain, ParseChain(fields.Bytes()));
  return pruning;
}

// The counts of `stats`, in the order in which they are stored.
template <typename Stats>
auto CountsOf(Stats& stats) {
  return std::array{&stats.visited.forward,
                    &stats.visited.backward,
                    &stats.frontier.forward,
                    &stats.frontier.backward,
                    &stats.expanded,
                    &stats.generated,
                    &stats.rounds};
}

void PutState(const DriverState& state, std::string& record) {
  PutNumber(static_cast<uint64_t>(state.side), record);
  PutNumber(state.stamp, record);
  PutNumber(static_cast<uint64_t>(state.phase), record);
  for (const int64_t* count : CountsOf(state.stats)) PutNumber(*count, record);
  PutNumber(state.stats.by_depth.size(), record);
  for (const int64_t count : state.stats.by_depth) PutNumber(count, record);
  PutWords(state.farthest, record);
}

DriverState TakeState(FieldReader& fields) {
  DriverState state;
  state.side = static_cast<Side>(fields.Number(static_cast<uint64_t>(Side::kBackward)));
  state.stamp = fields.Number(kUnseen - 1);
  state.phase = static_cast<LevelPhase>(fields.Number(static_cast<uint64_t>(LevelPhase::kClosing)));
  for (int64_t* count : CountsOf(state.stats)) *count = fields.Number(kMostCount);
  state.stats.by_depth.resize(TakeLength(fields));
  for (int64_t& count : state.stats.by_depth) count = fields.Number(kMostCount);
  state.farthest = TakeWords(fields);
  return state;
}

}  // namespace

std::string SnapshotName(SearchGoal goal, const Puzzle& puzzle) {
  std::string name;
  PutBytes("search", name);
  PutNumber(static_cast<uint64_t>(goal), name);
  PutCell({puzzle.start.width(), puzzle.start.height()}, name);
  PutRows(puzzle.start, name);
  if (goal != SearchGoal::kCount) PutRows(puzzle.end, name);
  return name;
}

std::string FormatHead(const SearchSpec& spec, const SnapshotHead& head) {
  std::string bytes;
  PutNumber(kHeadVersion, bytes);
  PutBytes(SnapshotName(spec.goal, spec.puzzle), bytes);
  PutNumber(head.pruning != nullptr, bytes);
  if (head.pruning != nullptr) PutPruning(*head.pruning, bytes);
  PutState(head.state, bytes);
  for (const Side side : kSides) PutWords(head.frontier_sample[side], bytes);
  return bytes;
}

absl::StatusOr<SnapshotHead> ParseHead(const SearchSpec& spec, absl::string_view bytes) {
  FieldReader fields(bytes);
  if (fields.Number() != kHeadVersion || fields.Bytes() != SnapshotName(spec.goal, spec.puzzle)) {
    return DamagedSnapshot();
  }
  SnapshotHead head;
  if (fields.Number(1) == 1) {
    absl::StatusOr<Pruning> pruning = TakePruning(fields, spec.puzzle.start);
    if (!pruning.ok()) return DamagedSnapshot();
    head.pruning = std::make_shared<Pruning>(*std::move(pruning));
  }
  head.state = TakeState(fields);
  for (const Side side : kSides) head.frontier_sample[side] = TakeWords(fields);
  if (!fields.finished()) return DamagedSnapshot();
  return head;
}

absl::Status DamagedSnapshot() {
  return absl::InvalidArgumentError("the checkpoint holds a search that this program cannot read");
}

}  // namespace ice
