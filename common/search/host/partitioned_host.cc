#include "common/search/host/partitioned_host.h"

#include <algorithm>
#include <atomic>
#include <new>
#include <optional>
#include <utility>

#include "common/base/status_macros.h"
#include "common/search/host/outbox.h"
#include "common/search/host/wire.h"

namespace ice {
namespace {

// A sole host splits into partitions after this many successors. Before that, one table fits in the
// cache, and the split would cost more than the search.
constexpr int64_t kSplitAfterGenerated = 20'000;

// A thread is woken only for this much work, as waking it takes some tens of microseconds.
constexpr int64_t kNanosecondsPerThread = 200'000;

// A thread takes this much work at a time. More saves locks; less lets threads finish together.
constexpr int64_t kNanosecondsPerChunk = 30'000;

}  // namespace

// The work of one round, shared by its threads.
struct PartitionedHost::Slice {
  const RoundOrder& order;
  const Limits& limits;
  const BatchSender& send;
  const int64_t chunk;
  std::atomic<int64_t> unclaimed;
  std::atomic<int64_t> expanded = 0;
};

absl::StatusOr<std::unique_ptr<SearchHost>> SearchHost::Create(const SearchSpec& spec, Seat seat,
                                                               MemoryBudget& memory) {
  if (seat.index < 0 || seat.index >= seat.count || seat.count > Seat::kMaxHosts) {
    return absl::InvalidArgumentError("the search has no such seat");
  }
  ICE_ASSIGN_OR_RETURN(auto problem, Problem::Create(spec, memory));
  auto host = std::make_unique<PartitionedHost>(std::move(problem), seat, memory);
  ICE_RETURN_IF_ERROR(host->Split());
  return host;
}

PartitionedHost::PartitionedHost(std::shared_ptr<const Problem> problem, Seat seat,
                                 MemoryBudget& memory)
    : problem_(std::move(problem)), seat_(seat), memory_(memory), store_(*problem_, memory) {}

absl::Status PartitionedHost::PlantRoots() {
  for (const Side side : kSides) {
    Key root(problem_->root(side).begin(), problem_->root(side).end());
    if (root.empty()) continue;
    ICE_RETURN_IF_ERROR(store_.Visit(store_.PartitionFor(root), side, root, 0).status());
    if (!store_.frontier(side).Push(root, {}, 0)) return SearchOutOfMemory();
  }
  return absl::OkStatus();
}

absl::StatusOr<HostReport> PartitionedHost::Expand(const RoundOrder& order, const Limits& limits,
                                                   const BatchSender& send) {
  if (order.side > Side::kBackward || order.slice < 0 || order.stamp == kUnseen) {
    return absl::InvalidArgumentError("the order for a round is malformed");
  }
  const std::scoped_lock turn(turn_);
  std::unique_lock lock(mutex_);
  ICE_RETURN_IF_ERROR(failure_);
  const int64_t generated_before = totals_.generated;
  lock.unlock();
  if (store_.partitions() == 1 && generated_before > kSplitAfterGenerated) {
    ICE_RETURN_IF_ERROR(Record(store_.Split()));
  }

  const auto ready = static_cast<int64_t>(store_.frontier(order.side).CountReady(order.stamp));
  const int64_t size = std::min(order.slice, ready);
  const int64_t nanoseconds_each = problem_->NanosecondsPerExpansion(expanded_, generated_before);
  Slice slice = {.order = order,
                 .limits = limits,
                 .send = send,
                 .chunk = kNanosecondsPerChunk / nanoseconds_each + 1,
                 .unclaimed = size};
  if (size > 0) {
    const int64_t useful = std::min(size, size * nanoseconds_each / kNanosecondsPerThread);
    crew_.Run(static_cast<int>(std::min<int64_t>(limits.threads, useful)),
              [&] { Record(Work(slice)).IgnoreError(); });
  }
  expanded_ += slice.expanded;

  lock.lock();
  ICE_RETURN_IF_ERROR(failure_);
  HostReport report = {.expanded = slice.expanded,
                       .generated = totals_.generated - generated_before,
                       .postponed = ready - slice.expanded,
                       .keys_sent = totals_.sent,
                       .keys_accepted = totals_.accepted};
  lock.unlock();
  store_.Describe(report);
  return report;
}

absl::Status PartitionedHost::Work(Slice& slice) try {
  const auto [side, stamp, size] = slice.order;
  MemoryClaim claim(memory_);
  std::optional<Outbox> outbox;
  if (seat_.count > 1) {
    if (!claim.Grow(Outbox::BytesFor(problem_->shape(), seat_.count))) return SearchOutOfMemory();
    outbox.emplace(problem_->shape(), seat_.count, MessageHeader{MessageKind::kBatch, side, stamp},
                   slice.send);
  }
  return WithLane(side, stamp, outbox ? &*outbox : nullptr, [&](Lane& lane) {
    while (lane.ok()) {
      const int64_t unclaimed = slice.unclaimed.fetch_sub(slice.chunk);
      if (unclaimed <= 0) return;
      slice.expanded += lane.Expand(std::min(unclaimed, slice.chunk), slice.limits);
    }
    slice.unclaimed = 0;
  });
} catch (const std::bad_alloc&) {
  return SearchOutOfMemory();
}

absl::Status PartitionedHost::Accept(absl::string_view batch) {
  const absl::StatusOr<MessageHeader> header = TakeHeader(batch);
  if (!header.ok()) return Record(header.status());
  if (header->kind != MessageKind::kBatch) {
    return Record(absl::InvalidArgumentError("a shard was sent as a batch"));
  }
  return Record(
      WithLane(header->side, header->stamp, nullptr, [&](Lane& lane) { lane.Accept(batch); }));
}

absl::StatusOr<std::vector<Stamp>> PartitionedHost::Lookup(Side side, absl::string_view keys) {
  if (side > Side::kBackward || keys.size() > kMaxBatchBytes) {
    return absl::InvalidArgumentError("the look-up is malformed");
  }
  const std::scoped_lock turn(turn_);
  ICE_RETURN_IF_ERROR(Record(absl::OkStatus()));
  std::vector<Stamp> stamps;
  stamps.reserve(keys.size() / problem_->shape().bytes);
  for (Key key(problem_->shape().words); !keys.empty();) {
    ICE_RETURN_IF_ERROR(TakeKeys(problem_->space(), keys, key).status());
    stamps.push_back(store_.StampOf(side, key));
  }
  return stamps;
}

absl::Status PartitionedHost::Export(int hosts, const BatchSender& send) {
  if (hosts < 1 || hosts > Seat::kMaxHosts) {
    return absl::InvalidArgumentError("a search cannot have that many hosts");
  }
  const std::scoped_lock turn(turn_);
  ICE_RETURN_IF_ERROR(Record(absl::OkStatus()));
  MemoryClaim claim(memory_);
  if (!claim.Grow(Outbox::BytesFor(problem_->shape(), hosts))) return SearchOutOfMemory();
  for (const Side side : kSides) ICE_RETURN_IF_ERROR(ExportSide(side, hosts, send));
  return absl::OkStatus();
}

absl::Status PartitionedHost::ExportSide(Side side, size_t hosts, const BatchSender& send) {
  const KeyShape shape = problem_->shape();
  absl::Status status;
  Outbox visited(shape, hosts, {MessageKind::kVisitedShard, side}, send);
  store_.ForEachVisited(side, [&](KeyView key, Stamp stamp) {
    if (status.ok()) status = visited.AddStamped(OwnerOf(HashKey(key), hosts), key, stamp);
  });
  ICE_RETURN_IF_ERROR(status);
  ICE_RETURN_IF_ERROR(visited.Flush());

  Outbox waiting(shape, hosts, {MessageKind::kFrontierShard, side}, send);
  store_.frontier(side).ForEach([&](KeyList keys) {
    for (; status.ok() && !keys.empty(); keys = keys.subspan(shape.words)) {
      const KeyView key = keys.first(shape.words);
      status = waiting.Add(OwnerOf(HashKey(key), hosts), key);
    }
  });
  ICE_RETURN_IF_ERROR(status);
  return waiting.Flush();
}

absl::Status PartitionedHost::Import(absl::string_view shard) {
  const std::scoped_lock turn(turn_);
  return Record(ImportKeys(shard));
}

absl::Status PartitionedHost::ImportKeys(absl::string_view shard) {
  ICE_ASSIGN_OR_RETURN(const MessageHeader header, TakeHeader(shard));
  if (header.kind == MessageKind::kBatch) {
    return absl::InvalidArgumentError("a batch was sent as a shard");
  }
  Key waiting;
  for (Key key(problem_->shape().words); !shard.empty();) {
    ICE_RETURN_IF_ERROR(TakeKeys(problem_->space(), shard, key).status());
    if (std::cmp_not_equal(OwnerOf(HashKey(key), seat_.count), seat_.index)) {
      return absl::InvalidArgumentError("a shard holds a position of another host");
    }
    if (header.kind == MessageKind::kFrontierShard) {
      waiting.insert(waiting.end(), key.begin(), key.end());
      continue;
    }
    ICE_ASSIGN_OR_RETURN(const Stamp stamp, TakeStamp(shard));
    ICE_RETURN_IF_ERROR(store_.Visit(store_.PartitionFor(key), header.side, key, stamp).status());
  }
  return WithLane(header.side, header.stamp, nullptr, [&](Lane& lane) { lane.Enqueue(waiting); });
}

absl::Status PartitionedHost::WithLane(Side side, Stamp stamp, Outbox* outbox,
                                       absl::FunctionRef<void(Lane&)> use) try {
  std::unique_lock lock(mutex_);
  ICE_RETURN_IF_ERROR(failure_);
  if (idle_lanes_.empty()) {
    idle_lanes_.push_back(std::make_unique<Lane>(*problem_, store_, seat_, memory_));
  }
  std::unique_ptr<Lane> lane = std::move(idle_lanes_.back());
  idle_lanes_.pop_back();
  lock.unlock();

  lane->Open(side, stamp, outbox);
  use(*lane);
  ICE_ASSIGN_OR_RETURN(const Lane::Tally tally, lane->Close());

  lock.lock();
  totals_.generated += tally.generated;
  totals_.sent += tally.sent;
  totals_.accepted += tally.accepted;
  idle_lanes_.push_back(std::move(lane));
  return absl::OkStatus();
} catch (const std::bad_alloc&) {
  return SearchOutOfMemory();  // Other threads are at work here, so the caller must not unwind.
}

absl::Status PartitionedHost::Record(const absl::Status& status) {
  const std::scoped_lock lock(mutex_);
  failure_.Update(status);
  return failure_;
}

}  // namespace ice
