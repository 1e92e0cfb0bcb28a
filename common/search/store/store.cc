#include "common/search/store/store.h"

#include <utility>

#include "common/base/status_macros.h"
#include "common/search/store/pages.h"

namespace ice {
namespace {

// Fewer segments have longer bins and larger pages; more let threads wait less, and grow in smaller
// steps.
constexpr int kSegmentBits = 6;

}  // namespace

PositionStore::PositionStore(const Problem& problem, const SpaceBudget& space)
    : problem_(problem),
      space_(space),
      chooser_{KeyMixer(problem.shape().bits)},
      forward_(problem.shape().words, space),
      backward_(problem.shape().words, space) {
  segments_.emplace_back(Segment(NewTables(0), problem.shape(), space));
}

// Segments fill at the same pace. Their first sizes are spread over one step of growth, so that
// they take turns to grow, and the total follows the number of positions without jumps.
Segment::Tables PositionStore::NewTables(size_t segment) const {
  const auto new_table = [&] {
    VisitedTable::Options options = {.key_words = problem_.shape().words,
                                     .stamped = problem_.goal() != SearchGoal::kCount,
                                     .memory = &space_.memory()};
    if (options.key_words > 1) {
      options.first_slots += options.first_slots * segment >> chooser_.bits;
      return NewWideTable(options);
    }
    if (chooser_.bits == 0) return NewNarrowTable(options);
    // A store that spills has more segments, and they begin smaller to match.
    options.first_slots =
        (320 + (192 * segment >> chooser_.bits)) >> (chooser_.bits - kSegmentBits);
    return NewCompactTable(options, {chooser_.mixer, chooser_.bits, segment});
  };
  return {new_table(), new_table()};
}

absl::Status PositionStore::Split() {
  Segment whole = std::move(segments_.front().segment);
  segments_.clear();
  chooser_.bits = space_.file() == nullptr ? kSegmentBits : kSpillingSegmentBits;
  for (size_t i = 0; i < size_t{1} << chooser_.bits; ++i) {
    segments_.emplace_back(Segment(NewTables(i), problem_.shape(), space_));
  }
  const size_t words = problem_.shape().words;
  for (const Side side : kSides) {
    const auto spread = [&](KeyList keys, Stamps stamps) {
      Key key;
      for (size_t i = 0; i * words < keys.size(); ++i) {
        key.assign(keys.begin() + i * words, keys.begin() + (i + 1) * words);
        const Arrival arrival = {.side = side, .stamps = {stamps[i]}, .moved = true};
        ICE_RETURN_IF_ERROR(Visit(SegmentOf(key), arrival, key).status());
      }
      return absl::OkStatus();
    };
    ICE_RETURN_IF_ERROR(WithRoom([&] {
      return whole.Read(side, [&](const VisitedTable& table) { return table.ForEach(spread); });
    }));
  }
  return whole.ForEachDeferred([&](const Arrival& arrival, KeyList keys) {
    for (size_t i = 0; i * words < keys.size(); ++i) {
      const KeyView key = keys.subspan(i * words, words);
      const Arrival one = {arrival.side, {arrival.stamps[i]}, arrival.moved};
      ICE_RETURN_IF_ERROR(segments_[SegmentOf(key)].segment.Defer(one, key));
    }
    return absl::OkStatus();
  });
}

void PositionStore::Expect(BySide<int64_t> positions) {
  for (auto& [mutex, segment] : segments_) {
    const std::scoped_lock lock(mutex);
    for (const Side side : kSides) segment.Expect(side, positions[side] / segments());
  }
}

absl::StatusOr<KeyList> PositionStore::Visit(size_t segment, const Arrival& arrival,
                                             std::span<uint64_t> keys) {
  LockedSegment& locked = segments_[segment];
  const std::scoped_lock lock(locked.mutex);
  return locked.segment.Visit(arrival, keys);
}

std::optional<absl::StatusOr<KeyList>> PositionStore::TryVisit(size_t segment,
                                                               const Arrival& arrival,
                                                               std::span<uint64_t> keys) {
  LockedSegment& locked = segments_[segment];
  const std::unique_lock lock(locked.mutex, std::try_to_lock);
  if (!lock.owns_lock()) return std::nullopt;
  return locked.segment.Visit(arrival, keys);
}

absl::StatusOr<std::optional<size_t>> PositionStore::Settle(size_t segment, NewKeysSink sink) {
  LockedSegment& locked = segments_[segment];
  const std::scoped_lock lock(locked.mutex);
  const size_t deferred = locked.segment.deferred();
  ICE_ASSIGN_OR_RETURN(const bool fits, locked.segment.Settle(sink));
  return fits ? std::optional(deferred) : std::nullopt;
}

absl::StatusOr<bool> PositionStore::SwapOutAll() {
  if (space_.file() == nullptr) return false;
  bool freed = false;
  for (auto& [mutex, segment] : segments_) {
    const std::scoped_lock lock(mutex);
    ICE_ASSIGN_OR_RETURN(const bool freed_some, segment.FreeMemory());
    freed |= freed_some;
  }
  return freed;
}

absl::StatusOr<std::vector<Stamp>> PositionStore::StampsOf(Side side, KeyList keys) {
  const size_t words = problem_.shape().words;
  std::vector<Stamp> stamps(keys.size() / words);
  std::vector<std::vector<size_t>> questions(segments());
  for (size_t i = 0; i < stamps.size(); ++i) {
    questions[SegmentOf(keys.subspan(i * words, words))].push_back(i);
  }
  for (size_t segment = 0; segment < segments(); ++segment) {
    if (questions[segment].empty()) continue;
    ICE_RETURN_IF_ERROR(Read(segment, side, [&](const VisitedTable& table) {
      for (const size_t i : questions[segment]) {
        stamps[i] = table.StampOf(keys.subspan(i * words, words));
      }
      return absl::OkStatus();
    }));
  }
  return stamps;
}

absl::Status PositionStore::ForEachVisited(Side side, StampedKeysVisitor visit) {
  for (size_t segment = 0; segment < segments(); ++segment) {
    ICE_RETURN_IF_ERROR(
        Read(segment, side, [&](const VisitedTable& table) { return table.ForEach(visit); }));
  }
  return absl::OkStatus();
}

absl::Status PositionStore::Drain(size_t segment, BySide<int64_t> positions,
                                  absl::FunctionRef<absl::Status(Side, KeyList, Stamps)> visit) {
  std::unique_lock lock(segments_[segment].mutex);
  Segment& emptied = segments_[segment].segment;
  Segment taken = emptied.TakeTables(NewTables(segment));
  for (const Side side : kSides) emptied.Expect(side, positions[side] / segments());
  lock.unlock();
  for (const Side side : kSides) {
    const auto show = [&](const VisitedTable& table) {
      return table.ForEach([&](KeyList keys, Stamps stamps) { return visit(side, keys, stamps); });
    };
    ICE_RETURN_IF_ERROR(WithRoom([&] { return taken.Read(side, show); }));
  }
  return absl::OkStatus();
}

absl::Status PositionStore::WithRoom(absl::FunctionRef<absl::StatusOr<bool>()> read) {
  while (true) {
    ICE_ASSIGN_OR_RETURN(const bool fits, read());
    if (fits) return absl::OkStatus();
    ICE_ASSIGN_OR_RETURN(const bool freed, SwapOutAll());
    if (!freed) return SearchOutOfMemory();
  }
}

absl::Status PositionStore::Read(size_t segment, Side side,
                                 absl::FunctionRef<absl::Status(const VisitedTable&)> use) {
  return WithRoom([&] {
    const std::scoped_lock lock(segments_[segment].mutex);
    return segments_[segment].segment.Read(side, use);
  });
}

PositionStore::Summary PositionStore::Summarize() {
  Summary summary;
  for (auto& [mutex, segment] : segments_) {
    const std::scoped_lock lock(mutex);
    for (const Side side : kSides) summary.visited[side] += segment.visited(side);
    summary.deferred += segment.deferred();
    summary.bytes_on_disk += segment.bytes_on_disk();
    const std::optional<MetKey>& meeting = segment.meeting();
    if (meeting && (!summary.meeting || meeting->stamp < summary.meeting->stamp)) {
      summary.meeting = meeting;
    }
  }
  return summary;
}

}  // namespace ice
