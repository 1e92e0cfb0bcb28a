#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/base/memory_budget.h"
#include "common/search/host/host.h"
#include "worker/inbox.h"
#include "worker/resources.h"

namespace ice {

// A worker's seat in one epoch of a search: a SearchHost that keeps within the worker's resources.
class HostedSearch {
 public:
  // It spills if the worker has a folder for that, unless `memory_only`.
  static absl::StatusOr<std::shared_ptr<HostedSearch>> Create(const SearchSpec& spec, int seat,
                                                              bool memory_only,
                                                              WorkerResources& resources);

  int seat() const { return seat_; }
  SearchHost& host() { return *host_; }
  Inbox& inbox() { return inbox_; }

  // Its load before it has played any round.
  HostLoad FirstLoad() const;

  // SearchHost::Play(), in a turn on all the worker's cores. One thread at a time.
  absl::StatusOr<HostReport> PlayRound(const RoundOrder& order, const KeySender& send,
                                       const std::stop_token& stop);

 private:
  HostedSearch(int seat, bool spills, size_t memory_limit, WorkerResources& resources);

  absl::StatusOr<HostReport> Play(RoundOrder order, const KeySender& send,
                                  const std::stop_token& stop);

  const int seat_;
  const bool spills_;
  const WorkerResources& resources_;
  Cores& cores_;
  MemoryBudget memory_;
  std::unique_ptr<SearchHost> host_;
  Inbox inbox_;
  absl::Duration next_round_;  // The earliest Uptime() for it.
};

// Lets a link find the search of its epoch. A search lives only as long as the coordinator's call
// holds it, so nothing of an old epoch can reach a newer one. Thread-safe.
class EpochDirectory {
 public:
  absl::Status Add(uint64_t epoch, const std::shared_ptr<HostedSearch>& search);

  // Expired when the epoch is unknown or over.
  std::weak_ptr<HostedSearch> Find(uint64_t epoch) const;

 private:
  mutable std::mutex mutex_;
  std::map<uint64_t, std::weak_ptr<HostedSearch>> searches_;
};

}  // namespace ice
