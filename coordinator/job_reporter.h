#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "absl/time/time.h"
#include "common/job/event.h"

namespace ice {

// Gathers what the threads of one job have to report, and passes it to the sink one call at a
// time. Thread-safe.
class JobReporter {
 public:
  // Where figures come from. Each call to a worker is a source, and so is the search of each part.
  struct Source {
    enum Kind : uint8_t { kCoordinator, kTask, kSearch };

    Kind kind = kCoordinator;
    int number = 0;

    friend auto operator<=>(const Source&, const Source&) = default;
  };

  explicit JobReporter(const EventSink& sink) : sink_(sink) {}

  absl::Status Send(const JobEvent& event);

  // Replaces the figures of that source, and publishes ten times a second at most.
  void Record(Source source, JobStats stats);

  // For a search that starts over with stronger pruning. Its figures are dropped when a search next
  // reports, so that they do not count twice.
  void NoteAbandoned(Source search);

  void NoteRestart() { ++restarts_; }

  // Sends the sum of all figures.
  void Publish();

 private:
  const EventSink& sink_;
  std::atomic<int> restarts_ = 0;
  std::mutex mutex_;
  std::map<Source, JobStats> figures_;
  std::vector<Source> abandoned_;
  absl::Duration next_publication_;
};

}  // namespace ice
