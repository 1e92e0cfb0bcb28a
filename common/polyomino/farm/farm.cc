#include "common/polyomino/farm/farm.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/task_queue.h"
#include "common/base/waiting.h"
#include "common/polyomino/farm/room.h"
#include "common/polyomino/farm/table_fork.h"

namespace ice::polyomino {
namespace {

// The batches that may be handed out and not yet delivered, for each grower. With more, the others
// wait less for one slow batch, but the results of a list take more memory.
constexpr size_t kListingLead = 4;
constexpr size_t kCountingLead = 64;

// Less work than this is done before threads would have started.
constexpr Work kWorthThreads = 0x1p20;

// Threads gain more on separate sweeps than on one, where they wait for each other after each pass.
// The largest sweep is about a sixth of a count, so this many growers stay busy without halving it.
constexpr int kSweepsAtOnce = 4;

constexpr absl::Duration kRecruitEvery = absl::Seconds(1);

Delivery Deliver(Batch batch, BatchResult result) {
  return {std::move(result), std::move(batch.seeds.back()), batch.progress};
}

}  // namespace

absl::Status RunFarm(const PieceRequest& request, std::span<const Grower> growers,
                     const Limits& limits, const DeliverySink& sink, const Recruiter& recruit) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  SeedSplitter splitter(request, static_cast<int>(growers.size()));
  const size_t lead = request.query.goal == Goal::kList ? kListingLead : kCountingLead;
  ChildStop stop(limits.stop);
  Limits grower_limits = limits;
  grower_limits.stop = stop.token();

  TaskQueue<Batch, BatchResult> queue([&] { return splitter.Next(); }, {.lead = lead});
  size_t added = 0;
  const absl::Cleanup stop_growers = [&] { stop.Request(); };
  const auto add = [&](Grower grower) {
    queue.SetLead(lead * ++added);
    return queue.AddRunner(
        [&, grow = std::move(grower)](
            const Batch& batch, const TaskCopy&) -> absl::StatusOr<std::optional<BatchResult>> {
          absl::StatusOr<BatchResult> result = grow(batch.seeds, grower_limits);
          if (result.ok()) return std::optional(*std::move(result));

          // Below, DeadlineExceeded is the queue's word for a batch that is still running.
          if (!absl::IsDeadlineExceeded(result.status())) return result.status();
          return absl::UnavailableError(result.status().message());
        });
  };
  ICE_RETURN_IF_ERROR(add(growers.front()));
  for (const Grower& grower : growers.subspan(1)) {
    if (!add(grower).ok()) break;
  }
  for (absl::Duration next_look = Uptime();;) {
    if (recruit != nullptr && Uptime() >= next_look) {
      for (Grower& grower : recruit()) add(std::move(grower)).IgnoreError();
      next_look = Uptime() + kRecruitEvery;
    }
    auto next = queue.Next(recruit != nullptr ? kRecruitEvery : absl::InfiniteDuration());
    if (next.ok() && !next->has_value()) return absl::OkStatus();
    ICE_RETURN_IF_ERROR(limits.Check());
    if (absl::IsDeadlineExceeded(next.status())) continue;
    ICE_RETURN_IF_ERROR(next.status());
    auto& [batch, result] = **next;
    ICE_RETURN_IF_ERROR(sink(Deliver(std::move(batch), *std::move(result))));
  }
}

absl::Status GrowAndDeliver(Batch batch, const Grower& grow, const Limits& limits,
                            const DeliverySink& sink) {
  ICE_ASSIGN_OR_RETURN(BatchResult result, grow(batch.seeds, limits));
  return sink(Deliver(std::move(batch), std::move(result)));
}

std::vector<int> ThreadsOfGrowers(const Query& query, int threads, int machines, int most_sweeps) {
  const int sweeps = std::clamp(std::min(kSweepsAtOnce / machines, most_sweeps), 1, threads);
  const int growers = HasSweeps(query) ? sweeps : threads;
  std::vector<int> shares;
  shares.reserve(growers);
  for (int i = 0; i < growers; ++i) shares.push_back((threads + i) / growers);
  return shares;
}

absl::Status RunLocalFarm(const PieceRequest& request, const Limits& limits,
                          const DeliverySink& sink, const GrowOptions& options) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  const Room room = RoomOf(*limits.memory, options.spill);
  ICE_RETURN_IF_ERROR(CheckRoomHere(request, room));
  const auto grower_with = [&](int threads) -> Grower {
    return [&, threads](std::span<const Seed> seeds, Limits own_limits) {
      own_limits.threads = threads;
      absl::StatusOr<BatchResult> result = Grow(request.query, seeds, own_limits, options);
      if (absl::IsResourceExhausted(result.status())) {
        result =
            absl::ResourceExhaustedError(absl::StrCat(result.status().message(), kAdviceForHere));
      }
      return result;
    };
  };
  const int most_sweeps =
      options.snapshots != nullptr ? 1 : SweepsThatFit(NeedOf(request), room.memory);
  std::vector<Grower> growers;
  for (const int threads : ThreadsOfGrowers(request.query, limits.threads, 1, most_sweeps)) {
    growers.push_back(grower_with(threads));
  }
  PieceRequest rest = request;
  if (growers.size() > 1 && WorkOf(request) >= kWorthThreads) {
    absl::Status delivered;
    absl::Status status = RunFarm(request, growers, limits, [&](const Delivery& delivery) {
      rest.after = delivery.last_seed;
      return delivered = sink(delivery);
    });
    if (!absl::IsResourceExhausted(status) || !delivered.ok()) return status;
    // The sweeps did not fit side by side after all, so the rest run one at a time.
  }
  SeedSplitter splitter(rest, 1);
  while (std::optional<Batch> batch = splitter.Next()) {
    ICE_RETURN_IF_ERROR(
        GrowAndDeliver(*std::move(batch), grower_with(limits.threads), limits, sink));
  }
  return absl::OkStatus();
}

}  // namespace ice::polyomino
