#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <stop_token>
#include <thread>

#include "common/base/waiting.h"
#include "common/cluster/net/access.h"
#include "common/cluster/rpc/job_registry.h"
#include "coordinator/team.h"

namespace ice {

// Keeps a job listed on its workers, and passes on a cancellation that any of them gets. The job
// does not depend on it: a worker that cannot list jobs is passed over. Thread-safe.
class JobAnnouncer {
 public:
  // The arguments must outlive the announcer.
  JobAnnouncer(JobRegistry::Entry& job, const Access& access) : job_(job), access_(access) {}
  JobAnnouncer(const JobAnnouncer&) = delete;
  JobAnnouncer& operator=(const JobAnnouncer&) = delete;

  // Tells the workers the job's outcome, unless one of them is slow to listen.
  ~JobAnnouncer();

  void Include(std::span<const Member> members);

 private:
  void Run(const std::stop_token& stop);

  JobRegistry::Entry& job_;
  const Access& access_;
  std::mutex mutex_;
  std::map<uint64_t, Endpoint> newcomers_;  // By the worker's id.
  const Flag ending_;
  const Flag ended_;
  absl::StatusOr<std::jthread> thread_;  // From the first Include() on.
};

}  // namespace ice
