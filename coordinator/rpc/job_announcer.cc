#include "coordinator/rpc/job_announcer.h"

#include <functional>
#include <memory>
#include <utility>

#include "common/base/threads.h"
#include "common/cluster/rpc/dialer.h"

namespace ice {
namespace {

// Shorter makes `ice cancel` prompter; longer saves a message to each worker.
constexpr absl::Duration kAnnouncementInterval = absl::Milliseconds(250);

// How long an answer waits for the workers to note the job's end.
constexpr absl::Duration kLongestFarewell = absl::Milliseconds(50);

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

JobAnnouncer::~JobAnnouncer() {
  ending_.Raise();
  if (thread_.ok()) SleepFor(kLongestFarewell, ended_.token());
}

void JobAnnouncer::Include(std::span<const Member> members) {
  const std::scoped_lock lock(mutex_);
  for (const Member& member : members) newcomers_[member.info.id] = member.endpoint;
  if (!thread_.ok()) thread_ = StartThread(std::bind_front(&JobAnnouncer::Run, this));
}

void JobAnnouncer::Run(const std::stop_token& stop) {
  std::map<uint64_t, Announcement> calls;
  for (bool last = false; !last; SleepFor(kAnnouncementInterval, ending_.token())) {
    last = ending_.raised();
    std::unique_lock lock(mutex_);
    const std::map<uint64_t, Endpoint> newcomers = std::exchange(newcomers_, {});
    lock.unlock();
    // A worker whose call has broken is a newcomer again after the next roll call.
    for (const auto& [id, endpoint] : newcomers) calls.try_emplace(id, endpoint, access_, stop);
    for (auto call = calls.begin(); call != calls.end();) {
      call = call->second.Repeat(job_) ? std::next(call) : calls.erase(call);
    }
  }
  ended_.Raise();
}

}  // namespace ice
