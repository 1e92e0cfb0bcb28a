#include "common/search/store/store.h"

#include <utility>

#include "common/search/host/wire.h"
#include "common/search/store/pages.h"

namespace ice {
namespace {

// Partitions fill at the same pace. Their first sizes are spread over one doubling, so that they
// take turns to grow, and the total follows the number of positions without jumps.
size_t FirstSlots(size_t partition, size_t partitions, size_t key_words) {
  if (partitions == 1) return 64;
  return (partitions + partition) * (key_words == 1 ? 8 : 1);
}

}  // namespace

PositionStore::PositionStore(const Problem& problem, MemoryBudget& memory)
    : problem_(problem),
      memory_(memory),
      partitions_(NewPartitions(1)),
      forward_(problem.shape().words, memory),
      backward_(problem.shape().words, memory) {}

std::vector<PositionStore::Partition> PositionStore::NewPartitions(size_t count) const {
  const size_t words = problem_.shape().words;
  std::vector<Partition> partitions(count);
  for (size_t i = 0; i < count; ++i) {
    const VisitedTable::Options options = {.key_words = words,
                                           .stamped = problem_.goal() != SearchGoal::kCount,
                                           .first_slots = FirstSlots(i, count, words),
                                           .memory = &memory_};
    for (const Side side : kSides) {
      partitions[i].visited[side] = words == 1 ? NewNarrowTable(options) : NewWideTable(options);
    }
  }
  return partitions;
}

absl::Status PositionStore::Split() {
  std::vector<Partition> split = NewPartitions(kPartitions);
  bool fits = true;
  Key copy;
  for (const Side side : kSides) {
    ForEachVisited(side, [&](KeyView key, Stamp stamp) {
      copy.assign(key.begin(), key.end());
      fits = fits && split[PartitionOf(HashKey(key))].visited[side]->Insert(copy, stamp);
    });
  }
  if (!fits) return SearchOutOfMemory();
  partitions_ = std::move(split);
  return absl::OkStatus();
}

absl::StatusOr<KeyList> PositionStore::Visit(size_t partition, Side side, std::span<uint64_t> keys,
                                             Stamp stamp) {
  auto& [mutex, visited] = partitions_[partition];
  const std::scoped_lock lock(mutex);
  const std::optional<KeyList> added = visited[side]->Insert(keys, stamp);
  if (!added) return SearchOutOfMemory();
  if (const KeyView met = visited[Other(side)]->FindAny(*added); !met.empty()) {
    NoteMeeting(met, stamp);
  }
  return *added;
}

void PositionStore::NoteMeeting(KeyView key, Stamp stamp) {
  const std::scoped_lock lock(meeting_mutex_);
  if (meeting_) return;
  meeting_ = Meeting{.key = {}, .stamp = stamp};
  AppendKeys(problem_.shape(), key, meeting_->key);
}

Stamp PositionStore::StampOf(Side side, KeyView key) {
  auto& [mutex, visited] = partitions_[PartitionFor(key)];
  const std::scoped_lock lock(mutex);
  return visited[side]->StampOf(key);
}

void PositionStore::ForEachVisited(Side side, absl::FunctionRef<void(KeyView, Stamp)> visit) {
  for (auto& [mutex, visited] : partitions_) {
    const std::scoped_lock lock(mutex);
    visited[side]->ForEach(visit);
  }
}

void PositionStore::Describe(HostReport& report) {
  report.visited = {};
  for (auto& [mutex, visited] : partitions_) {
    const std::scoped_lock lock(mutex);
    for (const Side side : kSides) report.visited[side] += visited[side]->size();
  }
  for (const Side side : kSides) report.frontier[side] = frontier(side).size();
  const std::scoped_lock lock(meeting_mutex_);
  report.meeting = meeting_;
}

}  // namespace ice
