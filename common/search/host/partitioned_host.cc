#include "common/search/host/partitioned_host.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <new>
#include <optional>
#include <utility>

#include "common/base/status_macros.h"
#include "common/search/host/outbox.h"
#include "common/search/host/shards.h"
#include "common/search/host/wire.h"
#include "common/search/space/key_bytes.h"

namespace ice {
namespace {

// A sole host splits into segments after this many successors. Before that, one table fits in the
// cache, and the split would cost more than the search.
constexpr int64_t kSplitAfterGenerated = 20'000;

// About what a growing table takes for each word of a key, and for its stamp.
constexpr size_t kTableBytesPerWord = 16;

// A thread is woken only for this much work, as waking it takes some tens of microseconds.
constexpr int64_t kNanosecondsPerThread = 200'000;

// A thread takes this much work at a time. More saves locks; less lets threads finish together.
constexpr int64_t kNanosecondsPerChunk = 30'000;

// One outbox takes no more than this part of the memory that is left.
constexpr size_t kOutboxesPerFreeMemory = 8;

// A limit on counts of positions and bytes: beyond any memory, and far from overflowing.
constexpr int64_t kMostExpected = int64_t{1} << 48;

}  // namespace

absl::StatusOr<std::unique_ptr<SearchHost>> SearchHost::Create(const SearchSpec& spec, int seat,
                                                               MemoryBudget& memory,
                                                               const std::string& spill_folder) {
  if (seat < 0 || seat >= kMaxHosts) return absl::InvalidArgumentError("there is no such seat");
  ICE_ASSIGN_OR_RETURN(auto problem, Problem::Create(spec, memory));
  std::shared_ptr<SpillFile> file;
  if (!spill_folder.empty()) {
    absl::StatusOr<std::unique_ptr<SpillFile>> created = SpillFile::Create(spill_folder);
    if (!created.ok()) return absl::DataLossError(created.status().message());
    file = *std::move(created);
  }
  auto host = std::make_unique<PartitionedHost>(std::move(problem), seat, memory, std::move(file));
  ICE_RETURN_IF_ERROR(host->Split());
  return host;
}

PartitionedHost::PartitionedHost(std::shared_ptr<const Problem> problem, int seat,
                                 MemoryBudget& memory, std::shared_ptr<SpillFile> spill_file)
    : problem_(std::move(problem)),
      seat_(seat),
      spill_file_(std::move(spill_file)),
      space_(memory, spill_file_.get()),
      store_(*problem_, space_),
      map_(std::make_shared<PartitionMap>(PartitionMap::OneHost(problem_->shape()))) {}

absl::Status PartitionedHost::Split() {
  return store_.segments() == 1 ? Record(store_.Split()) : absl::OkStatus();
}

// A segment that goes to disk must come back whole, so one that may spill is split in good time.
bool PartitionedHost::OutgrowsOneSegment() {
  if (store_.segments() > 1) return false;
  const int64_t successors = totals().generated;
  const size_t most_bytes = successors * (problem_->shape().words + 1) * kTableBytesPerWord;
  return successors > kSplitAfterGenerated || !space_.FitsInReserve(most_bytes);
}

// Short of memory, a split defers keys that were visited before. They must not stay so: a trace
// cannot see deferred keys, and the next meeting may have them on its path.
absl::Status PartitionedHost::SplitAndSettle(const Limits& limits) {
  absl::Status status = Split();
  while (status.ok() && store_.Summarize().deferred > 0) {
    Settle(kMostExpected, limits);
    status = Record(absl::OkStatus());
  }
  return status;
}

absl::Status PartitionedHost::PlantRoots() {
  for (const Side side : kSides) {
    Key root(problem_->root(side).begin(), problem_->root(side).end());
    if (root.empty()) continue;
    ICE_RETURN_IF_ERROR(store_.frontier(side).Push(root, {}, 0));
    const Arrival arrival = {.side = side, .moved = true};
    ICE_RETURN_IF_ERROR(store_.Visit(store_.SegmentOf(root), arrival, root).status());
  }
  return absl::OkStatus();
}

absl::Status PartitionedHost::Place(Placement placement) {
  ICE_RETURN_IF_ERROR(placement.map.Check(problem_->shape()));
  if (seat_ >= placement.map.hosts) return absl::InvalidArgumentError("the map lacks this host");
  const std::scoped_lock turn(turn_);
  ICE_RETURN_IF_ERROR(Split());
  const PositionStore::Summary held = store_.Summarize();
  if (held.deferred > 0) return absl::InvalidArgumentError("a placement came before the settling");
  for (const Side side : kSides) {
    const int64_t all = std::clamp<int64_t>(placement.positions[side], 0, kMostExpected);
    expected_[side] = static_cast<int64_t>(all * placement.map.ShareOf(seat_));
  }
  must_move_ |= held.visited != BySide<int64_t>{} && !placement.map.Keeps(*map_, seat_);
  if (!must_move_) store_.Expect(expected_);

  const std::scoped_lock lock(mutex_);
  map_ = std::make_shared<PartitionMap>(std::move(placement.map));
  idle_lanes_.clear();
  totals_.sent = totals_.accepted = 0;
  return failure_;
}

absl::StatusOr<HostReport> PartitionedHost::Play(const RoundOrder& order, const Limits& limits,
                                                 const KeySender& send) {
  const std::scoped_lock turn(turn_);
  if (order.side > Side::kBackward || order.quota < 0 || order.stamp == kUnseen ||
      order.kind > RoundKind::kMove || (must_move_ && order.kind != RoundKind::kMove)) {
    return absl::InvalidArgumentError("the order for a round is malformed or out of place");
  }
  ICE_RETURN_IF_ERROR(Record(OutgrowsOneSegment() ? SplitAndSettle(limits) : absl::OkStatus()));
  HostReport report;
  if (order.kind == RoundKind::kExpand) Expand(order, limits, send, report);
  if (order.kind == RoundKind::kSettle) Settle(order.quota, limits);
  if (order.kind == RoundKind::kMove) MoveOut(send);
  ICE_RETURN_IF_ERROR(Record(MakeRoomForOthers()));
  Describe(report);
  return report;
}

void PartitionedHost::Expand(const RoundOrder& order, const Limits& limits, const KeySender& send,
                             HostReport& report) {
  const int64_t generated_before = totals().generated;
  const auto ready = static_cast<int64_t>(store_.frontier(order.side).CountReady(order.stamp));
  const int64_t size = std::min(order.quota, ready);
  const int64_t nanoseconds_each = problem_->NanosecondsPerExpansion(expanded_, generated_before);
  const int64_t chunk = kNanosecondsPerChunk / nanoseconds_each + 1;
  std::atomic<int64_t> unclaimed = size;
  std::atomic<int64_t> expanded = 0;
  const bool timed = order.longest != absl::InfiniteDuration();
  const absl::Time end = timed ? Now() + order.longest : absl::InfiniteFuture();
  const auto work = [&](Lane& lane, Outbox* /*outbox*/) {
    for (int64_t left = 0; lane.ok() && (left = unclaimed.fetch_sub(chunk)) > 0;) {
      expanded += lane.Expand(std::min(left, chunk), limits);
      if (timed && Now() >= end) unclaimed = 0;
    }
    return absl::OkStatus();
  };
  if (size > 0) {
    const int64_t useful = std::min(size, size * nanoseconds_each / kNanosecondsPerThread);
    crew_.Run(static_cast<int>(std::min<int64_t>(limits.threads, useful)), [&] {
      if (!WithLane(order.side, order.stamp, &send, work).ok()) unclaimed = 0;
    });
  }
  expanded_ += expanded;
  report.expanded = expanded;
  report.generated = totals().generated - generated_before;
  report.postponed = ready - expanded;
}

void PartitionedHost::Settle(int64_t quota, const Limits& limits) {
  if (store_.Summarize().deferred == 0) return;
  std::atomic<size_t> next = 0;
  std::atomic<int64_t> settled = 0;
  std::atomic<bool> cramped = false;
  const auto work = [&](Lane& lane, Outbox* /*outbox*/) {
    const auto enqueue = [&](Side side, Stamp stamp, KeyList keys) {
      return lane.Enqueue(side, stamp, keys);
    };
    for (size_t i = 0; settled <= quota && !cramped && (i = next++) < store_.segments();) {
      ICE_RETURN_IF_ERROR(limits.Check());
      ICE_ASSIGN_OR_RETURN(const std::optional<size_t> keys, store_.Settle(i, enqueue));
      settled += keys.value_or(0);
      if (!keys) cramped = true;
    }
    return absl::OkStatus();
  };
  const int threads = settles_alone_ ? 1 : limits.threads;
  crew_.Run(threads, [&] { WithLane(Side::kForward, 0, nullptr, work).IgnoreError(); });
  if (!cramped) return;

  // The driver will ask again. Until then, try in turn: smaller segments, more room by writing all
  // of them to disk, and one segment at a time instead of one on each thread.
  if (store_.segments() == 1) return SplitAndSettle(limits).IgnoreError();
  const absl::StatusOr<bool> freed = store_.SwapOutAll();
  if (freed.value_or(true)) return Record(freed.status()).IgnoreError();
  if (std::exchange(settles_alone_, true)) Record(SearchOutOfMemory()).IgnoreError();
  const std::scoped_lock lock(mutex_);
  idle_lanes_.clear();
}

void PartitionedHost::MoveOut(const KeySender& send) {
  if (!std::exchange(must_move_, false)) return;
  WithLane(Side::kForward, 0, &send, [this](Lane& lane, Outbox* outbox) {
    return ShardRouter(lane, outbox).Redistribute(expected_);
  }).IgnoreError();
}

// No host can free another's memory, so each must do that before it waits for its next turn.
absl::Status PartitionedHost::MakeRoomForOthers() {
  if (spill_file_.use_count() <= 1 || !space_.SpillsFrontier()) return absl::OkStatus();
  {
    const std::scoped_lock lock(mutex_);
    idle_lanes_.clear();
  }
  for (const Side side : kSides) {
    if (space_.SpillsFrontier()) ICE_RETURN_IF_ERROR(store_.frontier(side).SwapOut());
  }
  return space_.SpillsTables() ? store_.SwapOutAll().status() : absl::OkStatus();
}

void PartitionedHost::Describe(HostReport& report) {
  const PositionStore::Summary summary = store_.Summarize();
  report.visited = summary.visited;
  report.deferred = summary.deferred;
  for (const Side side : kSides) report.frontier[side] = store_.frontier(side).size();
  if (summary.meeting) {
    report.meeting = {.key = {}, .stamp = summary.meeting->stamp};
    AppendKeys(problem_->shape(), summary.meeting->key, report.meeting->key);
  }
  if (problem_->goal() == SearchGoal::kCount) {
    AppendKeys(problem_->shape(), store_.frontier(Side::kForward).LeastHeld(), report.least_new);
  }
  const Lane::Tally tally = totals();
  report.keys_sent = tally.sent;
  report.keys_accepted = tally.accepted;
  const size_t used = space_.memory().used();
  report.load.spills = spill_file_ != nullptr;
  report.load.bytes_held = used + summary.bytes_on_disk;
  report.load.bytes_allowed = used + std::min<size_t>(space_.memory().Available(), kMostExpected);
}

absl::Status PartitionedHost::Accept(absl::string_view message) {
  Message taken;
  ICE_RETURN_IF_ERROR(Record(Unpack(message, problem_->space(), taken)));
  return WithLane(taken.header.side, taken.header.stamp, nullptr, [&](Lane& lane, Outbox*) {
    if (taken.header.kind == MessageKind::kSuccessors) {
      lane.Accept(taken.keys);
      return absl::OkStatus();
    }
    ICE_RETURN_IF_ERROR(
        ShardRouter(lane, nullptr).Add(taken.header, taken.keys, taken.stamps().each));
    const std::scoped_lock lock(mutex_);
    totals_.accepted += taken.keys.size() / problem_->shape().words;
    return absl::OkStatus();
  });
}

absl::StatusOr<std::vector<Stamp>> PartitionedHost::Lookup(Side side, absl::string_view keys) {
  if (side > Side::kBackward || keys.size() > kMaxKeyMessageBytes) {
    return absl::InvalidArgumentError("the look-up is malformed");
  }
  const std::scoped_lock turn(turn_);
  ICE_RETURN_IF_ERROR(Record(absl::OkStatus()));
  Key unpacked;
  ICE_RETURN_IF_ERROR(ReadKeys(problem_->space(), keys, unpacked));
  absl::StatusOr<std::vector<Stamp>> stamps = store_.StampsOf(side, unpacked);
  ICE_RETURN_IF_ERROR(Record(stamps.status()));
  return stamps;
}

absl::Status PartitionedHost::Export(Selection selection, ShardSink sink) {
  if (selection > Selection::kFrontierSample) {
    return absl::InvalidArgumentError("the selection is unknown");
  }
  const std::scoped_lock turn(turn_);
  ICE_RETURN_IF_ERROR(Record(absl::OkStatus()));
  return Record(ExportShards(*problem_, store_, selection, sink));
}

absl::Status PartitionedHost::Import(absl::string_view shard, const KeySender& send) {
  const std::scoped_lock turn(turn_);
  ICE_RETURN_IF_ERROR(Split());
  Message taken;
  ICE_RETURN_IF_ERROR(Record(Unpack(shard, problem_->space(), taken)));
  if (taken.header.kind == MessageKind::kSuccessors) {
    return Record(absl::InvalidArgumentError("successors were sent as a shard"));
  }
  return WithLane(Side::kForward, 0, &send, [&](Lane& lane, Outbox* outbox) {
    return ShardRouter(lane, outbox).Add(taken.header, taken.keys, taken.stamps().each);
  });
}

absl::Status PartitionedHost::WithLane(Side side, Stamp stamp, const KeySender* send,
                                       LaneUser use) try {
  return Record(UseLane(side, stamp, send, use));
} catch (const std::bad_alloc&) {
  return Record(SearchOutOfMemory());  // Other threads are at work, so the caller must not unwind.
}

absl::Status PartitionedHost::UseLane(Side side, Stamp stamp, const KeySender* send, LaneUser use) {
  std::unique_lock lock(mutex_);
  ICE_RETURN_IF_ERROR(failure_);
  if (idle_lanes_.empty()) {
    idle_lanes_.push_back(std::make_unique<Lane>(
        LaneContext{*problem_, store_, space_, map_, static_cast<size_t>(seat_)}));
  }
  std::unique_ptr<Lane> lane = std::move(idle_lanes_.back());
  idle_lanes_.pop_back();
  lock.unlock();

  if (space_.LacksBuffers()) ICE_RETURN_IF_ERROR(store_.SwapOutAll().status());
  const PartitionMap& map = *lane->context().map;
  MemoryClaim claim(space_.memory());
  std::optional<Outbox> outbox;
  if (send != nullptr && map.hosts > 1) {
    outbox.emplace(problem_->shape(), map.hosts, *send,
                   space_.memory().Available() / kOutboxesPerFreeMemory);
    if (!claim.Grow(outbox->bytes())) return SearchOutOfMemory();
  }
  lane->Open(side, stamp, outbox ? &*outbox : nullptr);
  ICE_RETURN_IF_ERROR(use(*lane, outbox ? &*outbox : nullptr));
  ICE_ASSIGN_OR_RETURN(const Lane::Tally tally, lane->Close());

  lock.lock();
  totals_.generated += tally.generated;
  totals_.sent += tally.sent;
  totals_.accepted += tally.accepted;
  if (&map == map_.get()) idle_lanes_.push_back(std::move(lane));
  return absl::OkStatus();
}

absl::Status PartitionedHost::Record(const absl::Status& status) {
  const std::scoped_lock lock(mutex_);
  failure_.Update(status);
  return failure_;
}

Lane::Tally PartitionedHost::totals() {
  const std::scoped_lock lock(mutex_);
  return totals_;
}

}  // namespace ice
