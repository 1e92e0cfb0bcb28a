#include "common/polyomino/matrix/sweep_host.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "common/base/allocator.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/polyomino/matrix/sweep_costs.h"

namespace ice::polyomino {
namespace {

// Blocks are joined to about this size on their way out, since each becomes a message or a record.
constexpr size_t kJoinedBytes = 60 << 10;

// Blocks are made by one thread and freed by another, and the allocator keeps what is freed for the
// thread that made it. So unless it is returned, the process grows to several times its states.
constexpr size_t kWorthReturning = 4 << 20;

int ThreadsWithRoom(const MemoryNeed& need, const Limits& limits, bool spills) {
  const size_t free = limits.memory->Available();

  // A host of a divided sweep holds only some of the states, so it keeps a quarter for its threads.
  const size_t for_states = spills ? 0 : std::min<size_t>(need.states, free / 4 * 3);
  return static_cast<int>(std::clamp<size_t>((free - for_states) / need.thread, 1, limits.threads));
}

// The size of the largest bucket is hard to foresee, so it gets a limit: its usual part of what a
// thread needs, or more where memory is ample.
size_t BucketMemory(const MemoryNeed& need, const MemoryBudget& memory, int threads) {
  const size_t free = memory.Available();
  const size_t usual = std::min<size_t>(need.thread / 3 * 2, free / threads / 5 * 3);
  return std::max(usual, (free - std::min<size_t>(need.states, free)) / 4 / threads);
}

// States stay in memory until they fill half of what the threads leave. The other half is in case
// the threads need more than was estimated.
size_t MemoryBeforeSpilling(const MemoryNeed& need, const MemoryBudget& memory, int threads) {
  const size_t free = memory.Available();
  return (free - std::min<size_t>(threads * need.thread, free)) / 2;
}

// The shards of one pass, which threads take one by one, and what they have come to. Thread-safe.
class SharedPass {
 public:
  SharedPass(const Pass& pass, const Pass& next, std::span<const int> shards, const Limits& limits,
             const TurnTaker& take_turn)
      : pass_(pass), next_(next), shards_(shards), limits_(limits), take_turn_(take_turn) {}

  void WorkWith(ShardRunner& runner) {
    absl::StatusOr<PassResult> own;
    try {
      own = RunShards(runner);
    } catch (const std::bad_alloc&) {
      own = absl::ResourceExhaustedError("a sweep needs more memory than the system gives");
    }
    if (!own.ok()) taken_ = shards_.size();
    const std::scoped_lock lock(mutex_);
    if (sum_.ok() && own.ok()) sum_->Add(*own);
    if (sum_.ok() && !own.ok()) sum_ = own.status();
  }

  absl::StatusOr<PassResult> Sum() && { return std::move(sum_); }

 private:
  absl::StatusOr<PassResult> RunShards(ShardRunner& runner) {
    ICE_RETURN_IF_ERROR(runner.Begin(pass_, next_));
    for (size_t i = taken_++; i < shards_.size(); i = taken_++) {
      std::optional<absl::Status> status;
      take_turn_([&] { status = runner.Run(shards_[i], limits_); });
      ICE_RETURN_IF_ERROR(status ? *status : limits_.WhyStopped());
    }
    return runner.End();
  }

  const Pass& pass_;
  const Pass& next_;
  const std::span<const int> shards_;
  const Limits& limits_;
  const TurnTaker& take_turn_;
  std::atomic<size_t> taken_ = 0;
  std::mutex mutex_;
  absl::StatusOr<PassResult> sum_ = PassResult{};
};

}  // namespace

SweepHost::SweepHost(const Sweep& sweep, const Limits& limits, HostOptions options)
    : size_(sweep.size),
      limits_(limits),
      options_(std::move(options)),
      strip_(Strip::Of(sweep, options_.bounds)),
      threads_(ThreadsWithRoom(NeedOf(sweep), limits, options_.spill != nullptr)),
      bucket_memory_(BucketMemory(NeedOf(sweep), *limits.memory, threads_)),
      store_(*limits.memory, options_.spill,
             MemoryBeforeSpilling(NeedOf(sweep), *limits.memory, threads_)) {}

absl::StatusOr<PassResult> SweepHost::Run(const Pass& pass, const Pass& next) {
  std::vector<int> shards(pass.shards);
  std::iota(shards.begin(), shards.end(), 0);
  return RunShards(pass, next, std::move(shards));
}

absl::StatusOr<PassResult> SweepHost::RunShards(const Pass& pass, const Pass& next,
                                                std::vector<int> shards) {
  // The largest go first, so that the threads finish together.
  std::vector<size_t> sizes(pass.shards);
  for (const int shard : shards) sizes[shard] = store_.Size({pass.number, shard});
  std::ranges::sort(shards, std::greater(), [&](int shard) { return sizes[shard]; });

  const uint64_t bytes = std::accumulate(sizes.begin(), sizes.end(), uint64_t{0});
  const int threads = ThreadsWorthUsing(bytes, threads_);
  while (std::ssize(runners_) < threads) {
    runners_.emplace_back(*strip_, size_, store_, *limits_.memory, bucket_memory_);
  }
  SharedPass shared(pass, next, shards, limits_, options_.take_turn);
  ThreadGroup others;
  for (int i = 1; i < threads; ++i) {
    if (!others.StartHelper([&, i] { shared.WorkWith(runners_[i]); })) break;
  }
  shared.WorkWith(runners_.front());
  others.Join();
  if (bytes >= kWorthReturning) ReturnFreeMemory();
  return std::move(shared).Sum();
}

absl::Status SweepHost::ReadShard(ShardId id, StatesSink sink) {
  std::string joined;
  ICE_RETURN_IF_ERROR(store_.Read(id, [&](absl::string_view bytes) {
    joined.append(bytes.data(), bytes.size());
    return joined.size() < kJoinedBytes ? absl::OkStatus()
                                        : sink(id.shard, std::exchange(joined, {}));
  }));
  return joined.empty() ? absl::OkStatus() : sink(id.shard, joined);
}

absl::Status SweepHost::Read(const Pass& pass, StatesSink sink) {
  for (int shard = 0; shard < pass.shards; ++shard) {
    ICE_RETURN_IF_ERROR(ReadShard({pass.number, shard}, sink));
  }
  return absl::OkStatus();
}

absl::Status SweepHost::Append(const Pass& pass, int shard, absl::string_view bytes) {
  return store_.Append({pass.number, shard}, bytes);
}

absl::Status SweepHost::GiveAway(const Pass& pass, std::span<const int> shards, StatesSink sink) {
  for (const int shard : shards) {
    ICE_RETURN_IF_ERROR(ReadShard({pass.number, shard}, sink));
    store_.Drop({pass.number, shard});
  }
  return absl::OkStatus();
}

}  // namespace ice::polyomino
