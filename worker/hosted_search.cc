#include "worker/hosted_search.h"

#include <algorithm>
#include <string>
#include <utility>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

// Hosts that stop by the clock reach the barrier together, whatever their speeds. Longer rounds
// make it cheaper; shorter ones let other jobs take their turns, and cannot fill a host unnoticed.
constexpr absl::Duration kLongestExpansion = absl::Milliseconds(100);

// A search for any moves runs beside the other engines, and must not squeeze them out of memory.
size_t MemoryLimitFor(SearchGoal goal, size_t worker_limit) {
  return goal == SearchGoal::kAnyMoves ? worker_limit / 8 * 7 : worker_limit;
}

}  // namespace

absl::StatusOr<std::shared_ptr<HostedSearch>> HostedSearch::Create(const SearchSpec& spec, int seat,
                                                                   bool memory_only,
                                                                   WorkerResources& resources) {
  const std::string folder = memory_only ? "" : resources.spill_folder;
  std::shared_ptr<HostedSearch> search(new HostedSearch(
      seat, !folder.empty(), MemoryLimitFor(spec.goal, resources.memory.limit()), resources));
  ICE_ASSIGN_OR_RETURN(search->host_, SearchHost::Create(spec, seat, search->memory_, folder));
  return search;
}

HostedSearch::HostedSearch(int seat, bool spills, size_t memory_limit, WorkerResources& resources)
    : seat_(seat),
      spills_(spills),
      resources_(resources),
      cores_(resources.cores),
      memory_(memory_limit, &resources.memory),
      inbox_(resources.intake, [this](absl::string_view keys) { return host_->Accept(keys); }) {}

HostLoad HostedSearch::FirstLoad() const {
  return {.bytes_allowed = static_cast<int64_t>(std::min(memory_.Available(), size_t{1} << 48)),
          .spills = spills_,
          .leaving = resources_.departure.announced()};
}

absl::StatusOr<HostReport> HostedSearch::PlayRound(const RoundOrder& order, const KeySender& send,
                                                   const std::stop_token& stop) {
  // A move has one thread, and may last too long for a turn.
  if (order.kind == RoundKind::kMove) return Play(order, send, stop);
  if (const absl::Duration rest = next_round_ - Uptime(); rest > absl::ZeroDuration()) {
    SleepFor(rest, stop);
  }
  absl::StatusOr<HostReport> report = absl::CancelledError("cancelled");
  cores_.RunTurn(cores_.count(), stop, [&] {
    const absl::Duration began = Uptime();
    report = Play(order, send, stop);
    // Other jobs' turns are far shorter than a round, so they get as long again to themselves.
    if (cores_.Wanted()) next_round_ = 2 * Uptime() - began;
  });
  return report;
}

absl::StatusOr<HostReport> HostedSearch::Play(RoundOrder order, const KeySender& send,
                                              const std::stop_token& stop) {
  const absl::Duration began = Uptime();
  const Limits limits = {.threads = cores_.count(), .memory = &memory_, .stop = stop};
  order.longest = kLongestExpansion;
  inbox_.BeginRound();
  absl::StatusOr<HostReport> report = host_->Play(order, limits, [&](int to, std::string keys) {
    ICE_RETURN_IF_ERROR(send(to, std::move(keys)));
    return inbox_.InsertQueued();
  });
  inbox_.EndRound().IgnoreError();  // The inbox reports a failure to the parcel's sender.
  if (report.ok()) {
    report->load.busy_nanoseconds = absl::ToInt64Nanoseconds(Uptime() - began);
    report->load.leaving = resources_.departure.announced();
  }
  return report;
}

absl::Status EpochDirectory::Add(uint64_t epoch, const std::shared_ptr<HostedSearch>& search) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(searches_, [](const auto& entry) { return entry.second.expired(); });
  if (searches_.emplace(epoch, search).second) return absl::OkStatus();
  return absl::AlreadyExistsError("this worker has a seat in that epoch");
}

std::weak_ptr<HostedSearch> EpochDirectory::Find(uint64_t epoch) const {
  const std::scoped_lock lock(mutex_);
  const auto found = searches_.find(epoch);
  return found == searches_.end() ? std::weak_ptr<HostedSearch>() : found->second;
}

}  // namespace ice
