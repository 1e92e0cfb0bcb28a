#include "coordinator/rpc/job_announcer.h"

#include <chrono>
#include <functional>
#include <memory>
#include <utility>

#include "common/base/threads.h"
#include "common/cluster/rpc/dialer.h"

namespace ice {
namespace {

// Shorter makes `ice cancel` prompter; longer saves a message to each worker.
constexpr std::chrono::milliseconds kAnnouncementInterval(250);

// How long an answer waits for the workers to note the job's end.
constexpr std::chrono::milliseconds kLongestFarewell(50);

// One call of JobRegistry.Announce.
class Announcement {
 public:
  Announcement(const Endpoint& worker, const Access& access, const std::stop_token& stop)
      : call_(access, stop),
        stream_(v1::JobRegistry::Stub(Dial(worker, access)).Announce(call_.context())) {}

  // False when the call has ended.
  bool Repeat(JobRegistry::Entry& job) {
    v1::Cancellation reply;
    if (!stream_->Write(job.Listing()) || !stream_->Read(&reply)) return false;
    if (reply.id() != 0) job.Cancel(reply.by());
    return true;
  }

 private:
  Call call_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::JobListing, v1::Cancellation>> stream_;
};

}  // namespace

JobAnnouncer::JobAnnouncer(JobRegistry::Entry& job, const Access& access)
    : job_(job), access_(access) {
  auto thread = StartThread(std::bind_front(&JobAnnouncer::Run, this));
  if (thread.ok()) thread_ = *std::move(thread);
}

JobAnnouncer::~JobAnnouncer() {
  std::unique_lock lock(mutex_);
  ending_ = true;
  changed_.notify_all();
  if (thread_.joinable()) changed_.wait_for(lock, kLongestFarewell, [this] { return ended_; });
}

void JobAnnouncer::Include(std::span<const Member> members) {
  const std::scoped_lock lock(mutex_);
  for (const Member& member : members) newcomers_[member.info.id] = member.endpoint;
  changed_.notify_all();
}

void JobAnnouncer::Run(const std::stop_token& stop) {
  std::map<uint64_t, Announcement> calls;
  std::unique_lock lock(mutex_);
  while (!ended_) {
    changed_.wait_for(lock, kAnnouncementInterval,
                      [this] { return ending_ || !newcomers_.empty(); });
    const bool last = ending_;
    const std::map<uint64_t, Endpoint> newcomers = std::exchange(newcomers_, {});
    lock.unlock();
    // A worker whose call has broken may be a newcomer again.
    for (auto call = calls.begin(); call != calls.end();) {
      call = call->second.Repeat(job_) ? std::next(call) : calls.erase(call);
    }
    for (const auto& [id, endpoint] : newcomers) {
      const auto [call, added] = calls.try_emplace(id, endpoint, access_, stop);
      if (added && !call->second.Repeat(job_)) calls.erase(call);
    }
    lock.lock();
    ended_ = last;
  }
  changed_.notify_all();
}

}  // namespace ice
