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

void JobReporter::Record(Source source, JobStats stats) {
  std::unique_lock lock(mutex_);
  if (source.kind == Source::kSearch) {
    for (const Source replaced : std::exchange(abandoned_, {})) figures_.erase(replaced);
  }
  figures_[source] = std::move(stats);
  if (Uptime() < next_publication_) return;
  next_publication_ = Uptime() + kPublicationInterval;
  lock.unlock();
  Publish();
}

void JobReporter::NoteAbandoned(Source search) {
  const std::scoped_lock lock(mutex_);
  abandoned_.push_back(search);
}

void JobReporter::Publish() {
  const std::scoped_lock lock(mutex_);
  JobStats sum = {.restarts = restarts_};
  for (const auto& [source, stats] : figures_) sum += stats;
  sink_(sum).IgnoreError();
}

}  // namespace ice
