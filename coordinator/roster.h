#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/base/waiting.h"
#include "common/cluster/net/endpoint.h"
#include "common/cluster/net/worker_info.h"

namespace ice {

// The pool: the addresses that the user named, and those of the workers that have joined.
//
// It remembers nothing about who is alive. Each roll call looks the names up and asks again, so
// workers may come, go, restart and move at any time. Thread-safe.
class Roster {
 public:
  // Asks one worker to describe itself, and returns soon after a stop request.
  using Prober = std::function<absl::StatusOr<WorkerInfo>(const Endpoint&, const std::stop_token&)>;
  using Resolver =
      std::function<absl::StatusOr<std::vector<Endpoint>>(const Address&, const std::stop_token&)>;

  Roster(std::vector<Address> named, absl::Duration peer_timeout, Prober probe,
         Resolver resolve = Resolve);

  absl::Duration peer_timeout() const { return peer_timeout_; }

  // An address that was added twice stays until it has been removed twice.
  void Add(const Address& address);
  void Remove(const Address& address);

  // Both ask every address of every name at once, and list a worker once however many lead to it.
  // The first waits for each until the peer timeout. The second gives the rest only a tenth of that
  // once one has answered, so that a frozen worker hardly delays a job.
  std::vector<RollEntry> CallPatiently(const std::stop_token& stop) const {
    return CallRoll(peer_timeout_, stop);
  }
  std::vector<RollEntry> CallBriskly(const std::stop_token& stop) const {
    return CallRoll(peer_timeout_ / 10, stop);
  }

 private:
  std::vector<RollEntry> CallRoll(absl::Duration grace, const std::stop_token& stop) const;
  std::vector<RollEntry> Ask(const Address& address, const std::stop_token& stop,
                             const Flag& one_usable) const;

  const std::vector<Address> named_;
  const absl::Duration peer_timeout_;
  const Prober probe_;
  const Resolver resolve_;
  mutable std::mutex mutex_;
  std::multiset<Address> joined_;
};

}  // namespace ice
