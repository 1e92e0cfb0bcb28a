#include "coordinator/roster.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "absl/strings/match.h"
#include "common/base/threads.h"

namespace ice {
namespace {

bool IsIpv6(const RollEntry& entry) { return absl::StrContains(entry.endpoint.ip, ':'); }

// A name often has an IPv4 and an IPv6 address for one machine, whose worker takes only one kind.
void DropUnusedFamily(std::vector<RollEntry>& entries) {
  for (const bool ipv6 : {false, true}) {
    const auto of_family = [ipv6](const RollEntry& entry) { return IsIpv6(entry) == ipv6; };
    const auto usable = [&](const RollEntry& entry) { return of_family(entry) && entry.info.ok(); };
    // When nothing answers, IPv4 speaks for both.
    const auto stands_in = [&](const RollEntry& entry) {
      return !of_family(entry) && (ipv6 || entry.info.ok());
    };
    if (std::ranges::none_of(entries, usable) && std::ranges::any_of(entries, stands_in)) {
      std::erase_if(entries, of_family);
    }
  }
}

bool SameWorker(const RollEntry& a, const RollEntry& b) {
  if (a.info.ok() != b.info.ok()) return false;
  if (a.info.ok()) return a.info->id == b.info->id;
  return a.endpoint == b.endpoint || (!a.endpoint.ip.empty() && a.endpoint.ip == b.endpoint.ip &&
                                      a.endpoint.address.port == b.endpoint.address.port);
}

std::vector<RollEntry> EachWorkerOnce(const std::vector<std::vector<RollEntry>>& by_address) {
  std::vector<RollEntry> roll;
  for (const std::vector<RollEntry>& entries : by_address) {
    for (const RollEntry& entry : entries) {
      const auto same = [&entry](const RollEntry& other) { return SameWorker(entry, other); };
      if (std::ranges::none_of(roll, same)) roll.push_back(entry);
    }
  }
  return roll;
}

}  // namespace

Roster::Roster(std::vector<Address> named, absl::Duration peer_timeout, Prober probe,
               Resolver resolve)
    : named_(std::move(named)),
      peer_timeout_(peer_timeout),
      probe_(std::move(probe)),
      resolve_(std::move(resolve)) {}

void Roster::Add(const Address& address) {
  const std::scoped_lock lock(mutex_);
  joined_.insert(address);
}

void Roster::Remove(const Address& address) {
  const std::scoped_lock lock(mutex_);
  joined_.extract(address);
}

std::vector<RollEntry> Roster::CallRoll(absl::Duration grace, const std::stop_token& stop) const {
  std::vector<Address> addresses = named_;
  {
    const std::scoped_lock lock(mutex_);
    addresses.insert(addresses.end(), joined_.begin(), joined_.end());
  }
  if (addresses.empty()) return {};
  std::vector<std::vector<RollEntry>> by_address(addresses.size());
  std::atomic<size_t> unfinished = addresses.size();
  const Flag one_usable;
  const Flag all_finished;
  ChildStop time_up(stop);
  ThreadGroup askers;  // Short of threads, it asks one address after another.
  for (size_t i = 0; i < addresses.size(); ++i) {
    askers.StartOrRun([&, i] {
      by_address[i] = Ask(addresses[i], time_up.token(), one_usable);
      if (--unfinished == 0) all_finished.Raise();
    });
  }
  SleepFor(peer_timeout_, ChildStop(one_usable.token(), all_finished.token()).token());
  if (one_usable.raised()) SleepFor(grace, all_finished.token());
  time_up.Request();
  askers.Join();
  return EachWorkerOnce(by_address);
}

std::vector<RollEntry> Roster::Ask(const Address& address, const std::stop_token& stop,
                                   const Flag& one_usable) const {
  const absl::StatusOr<std::vector<Endpoint>> endpoints = resolve_(address, stop);
  if (!endpoints.ok()) return {{{address}, endpoints.status()}};
  std::vector<RollEntry> entries(endpoints->size());
  ThreadGroup probes;
  for (size_t i = 0; i < entries.size(); ++i) {
    probes.StartOrRun([&, &entry = entries[i], &endpoint = (*endpoints)[i]] {
      entry = {endpoint, probe_(endpoint, stop)};
      if (entry.info.ok()) one_usable.Raise();
      if (absl::IsCancelled(entry.info.status())) entry.info = absl::UnavailableError("no answer");
    });
  }
  probes.Join();
  DropUnusedFamily(entries);
  return entries;
}

}  // namespace ice
