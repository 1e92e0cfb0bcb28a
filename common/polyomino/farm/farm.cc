#include "common/polyomino/farm/farm.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "common/base/status_macros.h"
#include "common/base/task_queue.h"
#include "common/base/waiting.h"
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

}  // namespace

absl::Status RunFarm(const PieceRequest& request, std::span<const Grower> growers,
                     const Limits& limits, const DeliverySink& sink) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  SeedSplitter splitter(request, static_cast<int>(growers.size()));
  const size_t lead = request.query.goal == Goal::kList ? kListingLead : kCountingLead;
  ChildStop stop(limits.stop);
  Limits grower_limits = limits;
  grower_limits.stop = stop.token();

  TaskQueue<Batch, BatchResult> queue([&] { return splitter.Next(); },
                                      {.lead = growers.size() * lead});
  const absl::Cleanup stop_growers = [&] { stop.Request(); };
  for (const Grower& grow : growers) {
    absl::Status added = queue.AddRunner(
        [&](const Batch& batch, const TaskCopy&) -> absl::StatusOr<std::optional<BatchResult>> {
          ICE_ASSIGN_OR_RETURN(BatchResult result, grow(batch.seeds, grower_limits));
          return std::optional(std::move(result));
        });
    if (!added.ok() && &grow == &growers.front()) return added;
    if (!added.ok()) break;
  }
  while (true) {
    auto next = queue.Next();
    if (next.ok() && !next->has_value()) return absl::OkStatus();
    ICE_RETURN_IF_ERROR(limits.Check());
    ICE_RETURN_IF_ERROR(next.status());
    auto& [batch, result] = **next;
    ICE_RETURN_IF_ERROR(sink(Deliver(std::move(batch), *std::move(result))));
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
