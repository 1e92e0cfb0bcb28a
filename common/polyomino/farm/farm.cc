#include "common/polyomino/farm/farm.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <new>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "common/base/status_macros.h"

namespace ice::polyomino {
namespace {

// The batches that may be sown and not yet reaped, for each grower. More ride out a slow batch, and
// a list pays for that in memory.
constexpr size_t kListingLead = 4;
constexpr size_t kCountingLead = 64;

// Less work than this is done before threads would have started.
constexpr Work kWorthThreads = 0x1p20;

Delivery Deliver(Batch batch, Harvest harvest) {
  return {std::move(harvest), std::move(batch.seeds.back()), batch.progress};
}

// An exception that left a grower's thread would end a daemon, and everybody else's jobs with it.
absl::StatusOr<Harvest> TryToGrow(const Grower& grow, const Batch& batch, const Limits& limits) {
  try {
    return grow(batch.seeds, limits);
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("out of memory");
  }
}

// The batches between the sower and the reaper. Thread-safe.
class Field {
 public:
  Field(const Order& order, int growers)
      : capacity_(growers * (order.job.goal == Goal::kList ? kListingLead : kCountingLead)),
        sower_(order, growers),
        growers_(growers) {}

  // The life of one grower's thread. It stays while any batch may yet need another grower.
  void Tend(const Grower& grow, const Limits& limits) {
    std::unique_lock lock(mutex_);
    while (true) {
      Plot* plot = nullptr;
      work_appeared_.wait(lock, [&] { return closed_ || (plot = Claim()) != nullptr; });
      if (closed_) return;
      lock.unlock();
      absl::StatusOr<Harvest> harvest = TryToGrow(grow, plot->batch, limits);
      lock.lock();
      if (!harvest.ok()) return Retire(*plot, harvest.status());
      plot->harvest = *std::move(harvest);
      if (plot == &plots_.front()) ripened_.notify_one();
    }
  }

  // Waits for the next delivery. Nothing when the order is finished.
  absl::StatusOr<std::optional<Delivery>> Reap() {
    std::unique_lock lock(mutex_);
    if (plots_.empty() && !Sow()) return std::nullopt;
    work_appeared_.notify_one();
    Plot& plot = plots_.front();
    ripened_.wait(lock, [&] { return plot.harvest || growers_ == 0; });
    if (!plot.harvest) return last_failure_;
    Delivery delivery = Deliver(std::move(plot.batch), *std::move(plot.harvest));
    plots_.pop_front();
    work_appeared_.notify_one();
    return delivery;
  }

  void Close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    work_appeared_.notify_all();
  }

 private:
  struct Plot {
    Batch batch;
    std::optional<Harvest> harvest = {};
  };

  bool Sow() {
    std::optional<Batch> batch = plots_.size() < capacity_ ? sower_.Next() : std::nullopt;
    if (!batch) return false;
    unclaimed_.push_back(&plots_.emplace_back(Plot{*std::move(batch)}));
    return true;
  }

  Plot* Claim() {
    if (unclaimed_.empty() && !Sow()) return nullptr;
    Plot* const plot = unclaimed_.front();
    unclaimed_.pop_front();
    return plot;
  }

  void Retire(Plot& plot, const absl::Status& failure) {
    unclaimed_.push_front(&plot);
    last_failure_ = failure;
    --growers_;
    work_appeared_.notify_one();
    ripened_.notify_one();
  }

  const size_t capacity_;
  std::mutex mutex_;
  std::condition_variable work_appeared_;
  std::condition_variable ripened_;
  Sower sower_;
  std::deque<Plot> plots_;  // In order. A deque never moves them.
  std::deque<Plot*> unclaimed_;
  int growers_;
  absl::Status last_failure_;
  bool closed_ = false;
};

}  // namespace

absl::Status RunFarm(const Order& order, std::span<const Grower> growers, const Limits& limits,
                     const Reaper& reap) {
  ICE_RETURN_IF_ERROR(CheckJob(order.job, order.part));
  Field field(order, static_cast<int>(growers.size()));
  std::stop_source stop;
  const std::stop_callback pass_on(limits.stop, [&stop] { stop.request_stop(); });
  Limits grower_limits = limits;
  grower_limits.stop = stop.get_token();

  std::vector<std::jthread> threads;
  const absl::Cleanup send_home = [&] {
    field.Close();
    stop.request_stop();
  };
  for (const Grower& grower : growers) {
    threads.emplace_back([&] { field.Tend(grower, grower_limits); });
  }
  while (true) {
    const absl::StatusOr<std::optional<Delivery>> delivery = field.Reap();
    if (delivery.ok() && !delivery->has_value()) return absl::OkStatus();
    ICE_RETURN_IF_ERROR(limits.Check());
    ICE_RETURN_IF_ERROR(delivery.status());
    ICE_RETURN_IF_ERROR(reap(**delivery));
  }
}

absl::Status RunLocalFarm(const Order& order, const Limits& limits, const Reaper& reap) {
  ICE_RETURN_IF_ERROR(CheckJob(order.job, order.part));
  const Grower grow = std::bind_front(Grow, order.job);
  if (limits.threads > 1 && WorkOf(order) >= kWorthThreads) {
    return RunFarm(order, std::vector(limits.threads, grow), limits, reap);
  }
  Sower sower(order, 1);
  while (std::optional<Batch> batch = sower.Next()) {
    ICE_ASSIGN_OR_RETURN(Harvest harvest, grow(batch->seeds, limits));
    ICE_RETURN_IF_ERROR(reap(Deliver(*std::move(batch), std::move(harvest))));
  }
  return absl::OkStatus();
}

}  // namespace ice::polyomino
