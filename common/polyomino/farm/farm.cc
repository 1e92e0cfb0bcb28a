#include "common/polyomino/farm/farm.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/polyomino/farm/table_fork.h"

namespace ice::polyomino {
namespace {

// The batches that may be handed out and not yet delivered, for each grower. More ride out a slow
// batch, and a list pays for that in memory.
constexpr size_t kListingLead = 4;
constexpr size_t kCountingLead = 64;

// Less work than this is done before threads would have started.
constexpr Work kWorthThreads = 0x1p20;

// The largest sweep is about a sixth of a count, so this many need none split. A sweep's threads
// wait for each other after each stage, so they gain less than separate sweeps do.
constexpr int kSweepsAtOnce = 4;

Delivery Deliver(Batch batch, BatchResult result) {
  return {std::move(result), std::move(batch.seeds.back()), batch.progress};
}

// An exception that left a grower's thread would end a daemon, and everybody else's jobs with it.
absl::StatusOr<BatchResult> TryToGrow(const Grower& grow, const Batch& batch,
                                      const Limits& limits) {
  try {
    return grow(batch.seeds, limits);
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("out of memory");
  }
}

// The batches between the splitter and the sink. Thread-safe.
class BatchQueue {
 public:
  BatchQueue(const PieceRequest& request, int growers)
      : capacity_(growers * (request.query.goal == Goal::kList ? kListingLead : kCountingLead)),
        splitter_(request, growers),
        growers_(growers) {}

  // For growers that got no thread.
  void Dismiss(int growers) {
    const std::scoped_lock lock(mutex_);
    growers_ -= growers;
  }

  // The life of one grower's thread. It stays while any batch may yet need another grower.
  void Serve(const Grower& grow, const Limits& limits) {
    std::unique_lock lock(mutex_);
    while (true) {
      Slot* slot = nullptr;
      work_appeared_.wait(lock, [&] { return closed_ || (slot = Claim()) != nullptr; });
      if (closed_) return;
      lock.unlock();
      absl::StatusOr<BatchResult> result = TryToGrow(grow, slot->batch, limits);
      lock.lock();
      if (!result.ok()) return Retire(*slot, result.status());
      slot->result = *std::move(result);
      if (slot == &slots_.front()) front_done_.notify_one();
    }
  }

  // Waits for the next delivery. Nothing when the request is finished.
  absl::StatusOr<std::optional<Delivery>> NextDelivery() {
    std::unique_lock lock(mutex_);
    if (slots_.empty() && !AddBatch()) return std::nullopt;
    work_appeared_.notify_one();
    Slot& slot = slots_.front();
    front_done_.wait(lock, [&] { return slot.result || growers_ == 0; });
    if (!slot.result) return last_failure_;
    Delivery delivery = Deliver(std::move(slot.batch), *std::move(slot.result));
    slots_.pop_front();
    work_appeared_.notify_one();
    return delivery;
  }

  void Close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    work_appeared_.notify_all();
  }

 private:
  struct Slot {
    Batch batch;
    std::optional<BatchResult> result = {};
  };

  bool AddBatch() {
    std::optional<Batch> batch = slots_.size() < capacity_ ? splitter_.Next() : std::nullopt;
    if (!batch) return false;
    unclaimed_.push_back(&slots_.emplace_back(Slot{*std::move(batch)}));
    return true;
  }

  Slot* Claim() {
    if (unclaimed_.empty() && !AddBatch()) return nullptr;
    Slot* const slot = unclaimed_.front();
    unclaimed_.pop_front();
    return slot;
  }

  void Retire(Slot& slot, const absl::Status& failure) {
    unclaimed_.push_front(&slot);
    last_failure_ = failure;
    --growers_;
    work_appeared_.notify_one();
    front_done_.notify_one();
  }

  const size_t capacity_;
  std::mutex mutex_;
  std::condition_variable work_appeared_;
  std::condition_variable front_done_;
  SeedSplitter splitter_;
  std::deque<Slot> slots_;  // In order. A deque never moves them.
  std::deque<Slot*> unclaimed_;
  int growers_;
  absl::Status last_failure_;
  bool closed_ = false;
};

}  // namespace

absl::Status RunFarm(const PieceRequest& request, std::span<const Grower> growers,
                     const Limits& limits, const DeliverySink& sink) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  BatchQueue queue(request, static_cast<int>(growers.size()));
  std::stop_source stop;
  const std::stop_callback pass_on(limits.stop, [&stop] { stop.request_stop(); });
  Limits grower_limits = limits;
  grower_limits.stop = stop.get_token();

  ThreadGroup threads;
  const absl::Cleanup stop_growers = [&] {
    queue.Close();
    stop.request_stop();
  };
  ICE_RETURN_IF_ERROR(threads.Start([&] { queue.Serve(growers.front(), grower_limits); }));
  for (const Grower& grower : growers.subspan(1)) {
    if (!threads.StartHelper([&] { queue.Serve(grower, grower_limits); })) break;
  }
  queue.Dismiss(static_cast<int>(growers.size()) - threads.size());
  while (true) {
    const absl::StatusOr<std::optional<Delivery>> delivery = queue.NextDelivery();
    if (delivery.ok() && !delivery->has_value()) return absl::OkStatus();
    ICE_RETURN_IF_ERROR(limits.Check());
    ICE_RETURN_IF_ERROR(delivery.status());
    ICE_RETURN_IF_ERROR(sink(**delivery));
  }
}

std::vector<int> ThreadsOfGrowers(const Query& query, int threads, int machines) {
  const int growers = HasSweeps(query) ? std::clamp(kSweepsAtOnce / machines, 1, threads) : threads;
  std::vector<int> shares;
  shares.reserve(growers);
  for (int i = 0; i < growers; ++i) shares.push_back((threads + i) / growers);
  return shares;
}

absl::Status RunLocalFarm(const PieceRequest& request, const Limits& limits,
                          const DeliverySink& sink, const LocalFarmOptions& options) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  const auto grower_with = [&](int threads) -> Grower {
    return [&, threads](std::span<const Seed> seeds, Limits own_limits) {
      own_limits.threads = threads;
      return Grow(request.query, seeds, own_limits, options.hooks);
    };
  };
  PieceRequest rest = request;
  if (limits.threads > 1 && WorkOf(request) >= kWorthThreads &&
      !(options.one_sweep && HasSweeps(request.query))) {
    std::vector<Grower> growers;
    for (const int threads : ThreadsOfGrowers(request.query, limits.threads)) {
      growers.push_back(grower_with(threads));
    }
    absl::Status delivered;
    absl::Status status = RunFarm(request, growers, limits, [&](const Delivery& delivery) {
      rest.after = delivery.last_seed;
      return delivered = sink(delivery);
    });
    if (!absl::IsResourceExhausted(status) || !delivered.ok()) return status;
  }
  const Grower grow = grower_with(limits.threads);
  SeedSplitter splitter(rest, 1);
  while (std::optional<Batch> batch = splitter.Next()) {
    ICE_ASSIGN_OR_RETURN(BatchResult result, grow(batch->seeds, limits));
    ICE_RETURN_IF_ERROR(sink(Deliver(*std::move(batch), std::move(result))));
  }
  return absl::OkStatus();
}

}  // namespace ice::polyomino
