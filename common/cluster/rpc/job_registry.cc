#include "common/cluster/rpc/job_registry.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/server.h"

namespace ice {
namespace {

std::string OneShortLine(absl::string_view text) {
  constexpr size_t kLongest = 250;
  std::string line(text.substr(0, kLongest));
  std::ranges::replace_if(line, absl::ascii_iscntrl, '?');
  return line;
}

std::string NameOfJob(const v1::JobListing& job) {
  return absl::StrFormat("job %d of %s@%s", job.id(), job.user(), job.host());
}

}  // namespace

JobRegistry::Entry::Entry(JobRegistry& registry, const v1::JobListing& listing)
    : registry_(registry), began_(Uptime() - absl::Seconds(listing.age_seconds())) {
  listing_.set_id(listing.id());
  listing_.set_user(OneShortLine(listing.user()));
  listing_.set_host(OneShortLine(listing.host()));
  listing_.set_kind(OneShortLine(listing.kind()));
  listing_.set_subject(OneShortLine(listing.subject()));
  Log(LogLevel::kInfo, NameOfJob(listing_), " started: ", listing_.kind(), " ", listing_.subject());
  const std::scoped_lock lock(registry_.mutex_);
  registry_.entries_.insert(this);
}

JobRegistry::Entry::~Entry() {
  const v1::JobListing last = Listing();
  Log(LogLevel::kInfo, NameOfJob(last),
      absl::StrFormat(" ended after %.3f s: ", last.age_seconds()),
      last.outcome().empty() ? "its client has gone" : last.outcome());
  const std::scoped_lock lock(registry_.mutex_);
  registry_.entries_.erase(this);
}

v1::JobListing JobRegistry::Entry::Listing() const {
  const std::scoped_lock lock(mutex_);
  v1::JobListing listing = listing_;
  listing.set_age_seconds(absl::ToDoubleSeconds(Uptime() - began_));
  return listing;
}

void JobRegistry::Entry::SetProgress(absl::string_view progress) {
  const std::scoped_lock lock(mutex_);
  listing_.set_progress(OneShortLine(progress));
}

void JobRegistry::Entry::SetOutcome(absl::string_view outcome) {
  const std::scoped_lock lock(mutex_);
  listing_.set_outcome(OneShortLine(outcome));
}

void JobRegistry::Entry::Cancel(absl::string_view by) {
  {
    const std::scoped_lock lock(mutex_);
    if (!cancelled_by_) cancelled_by_ = OneShortLine(by);
  }
  cancelled_.request_stop();
}

std::optional<std::string> JobRegistry::Entry::CancelledBy() const {
  const std::scoped_lock lock(mutex_);
  return cancelled_by_;
}

v1::JobList JobRegistry::Query(const v1::JobQuery& query) {
  v1::JobList list;
  const std::scoped_lock lock(mutex_);
  for (Entry* entry : entries_) {
    v1::JobListing listing = entry->Listing();
    if (entry->CancelledBy() || !listing.outcome().empty()) continue;
    if (query.has_cancel() && query.cancel().id() != listing.id()) continue;
    if (query.has_cancel()) entry->Cancel(query.cancel().by());
    *list.add_jobs() = std::move(listing);
  }
  return list;
}

JobRegistryService::JobRegistryService(const Access& access, JobRegistry& registry, Answerer answer)
    : access_(access), registry_(registry), answer_(std::move(answer)) {}

grpc::Status JobRegistryService::Announce(
    grpc::ServerContext* context,
    grpc::ServerReaderWriter<v1::Cancellation, v1::JobListing>* stream) {
  return Serve(*context, access_, [&]() -> absl::Status {
    ICE_ASSIGN_OR_RETURN(const Admission::Ticket ticket, announced_.Enter());
    v1::JobListing listing;
    if (!stream->Read(&listing)) return absl::InvalidArgumentError("there is no job");
    JobRegistry::Entry entry(registry_, listing);
    do {
      entry.SetProgress(listing.progress());
      entry.SetOutcome(listing.outcome());
      v1::Cancellation reply;
      if (const std::optional<std::string> by = entry.CancelledBy()) {
        reply.set_id(listing.id());
        reply.set_by(*by);
      }
      stream->Write(reply);
    } while (stream->Read(&listing));
    return absl::OkStatus();
  });
}

grpc::Status JobRegistryService::Query(grpc::ServerContext* context, const v1::JobQuery* query,
                                       v1::JobList* reply) {
  return ServeLeased(*context, access_, queries_, [&](const std::stop_token& stop) -> absl::Status {
    ICE_ASSIGN_OR_RETURN(*reply, answer_ ? answer_(*query, stop) : registry_.Query(*query));
    return absl::OkStatus();
  });
}

}  // namespace ice
