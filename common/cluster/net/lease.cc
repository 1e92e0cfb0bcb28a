#include "common/cluster/net/lease.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/threads.h"

namespace ice {
namespace {

// Between two looks at the calls. Less frees an ended call's cores sooner; more saves wake-ups.
constexpr std::chrono::milliseconds kLeasePoll{4};

struct LeaseList {
  std::mutex mutex;
  std::condition_variable added;
  std::vector<Lease*> running;
  bool watched = false;
};

// Never freed: its thread runs until the process ends.
LeaseList& Leases() {
  static auto& leases = *new LeaseList;
  return leases;
}

}  // namespace

absl::Status Lease::StartWatching() {
  const std::scoped_lock lock(Leases().mutex);
  if (Leases().watched) return absl::OkStatus();
  ICE_ASSIGN_OR_RETURN(std::jthread thread, StartThread([](const std::stop_token&) { Watch(); }));
  thread.detach();
  Leases().watched = true;
  return absl::OkStatus();
}

Lease::Lease(std::function<bool()> has_ended) : has_ended_(std::move(has_ended)) {
  const std::scoped_lock lock(Leases().mutex);
  Leases().running.push_back(this);
  Leases().added.notify_one();
}

Lease::~Lease() {
  const std::scoped_lock lock(Leases().mutex);
  std::erase(Leases().running, this);
}

void Lease::Watch() {
  LeaseList& leases = Leases();
  while (true) {
    std::this_thread::sleep_for(kLeasePoll);
    std::vector<std::stop_source> ended;
    std::unique_lock lock(leases.mutex);
    leases.added.wait(lock, [&leases] { return !leases.running.empty(); });
    for (const Lease* lease : leases.running) {
      if (!lease->stop_.stop_requested() && lease->has_ended_()) ended.push_back(lease->stop_);
    }
    lock.unlock();  // A stop request runs callbacks, which take locks of their own.
    for (std::stop_source& stop : ended) stop.request_stop();
  }
}

}  // namespace ice
