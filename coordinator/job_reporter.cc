#include "coordinator/job_reporter.h"

#include <utility>

#include "common/base/waiting.h"

namespace ice {
namespace {

constexpr absl::Duration kPublicationInterval = absl::Milliseconds(100);

}  // namespace

absl::Status JobReporter::Send(const JobEvent& event) {
  const std::scoped_lock lock(mutex_);
  return sink_(event);
}

void JobReporter::RecordOwnEngines(const std::vector<EngineStats>& engines) {
  const std::scoped_lock lock(mutex_);
  own_engines_ = engines;
  PublishIfDue();
}

void JobReporter::RecordEngines(int share, const Member& member,
                                const std::vector<EngineStats>& engines) {
  const std::scoped_lock lock(mutex_);
  shares_[share] = {member.endpoint.ToString(), engines};
  PublishIfDue();
}

void JobReporter::RecordHosts(int search, std::vector<WorkerStats> hosts) {
  const std::scoped_lock lock(mutex_);
  for (const int replaced : std::exchange(abandoned_, {})) searches_.erase(replaced);
  searches_[search] = std::move(hosts);
  PublishIfDue();
}

void JobReporter::NoteAbandoned(int search) {
  const std::scoped_lock lock(mutex_);
  abandoned_.push_back(search);
}

void JobReporter::RecordRestart() {
  const std::scoped_lock lock(mutex_);
  ++restarts_;
}

void JobReporter::Publish() {
  const std::scoped_lock lock(mutex_);
  sink_(Sum()).IgnoreError();
}

void JobReporter::PublishIfDue() {
  if (Uptime() < next_publication_) return;
  next_publication_ = Uptime() + kPublicationInterval;
  sink_(Sum()).IgnoreError();
}

JobStats JobReporter::Sum() const {
  JobStats stats = {.engines = own_engines_, .restarts = restarts_};
  std::map<std::string, WorkerStats> workers;
  for (const auto& [share, entry] : shares_) {
    AddEngineStats(entry.engines, stats.engines);
    for (const EngineStats& engine : entry.engines) workers[entry.address].effort += engine.effort;
  }
  for (const auto& [search, hosts] : searches_) {
    for (const WorkerStats& host : hosts) {
      workers[host.address].positions += host.positions;
      workers[host.address].bytes_sent += host.bytes_sent;
    }
  }
  for (auto& [address, worker] : workers) {
    worker.address = address;
    stats.workers.push_back(std::move(worker));
  }
  return stats;
}

}  // namespace ice
