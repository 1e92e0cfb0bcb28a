#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "common/job/event.h"
#include "coordinator/team.h"

namespace ice {

// Gathers what the threads of one job have to report, and passes it to the sink one call at a
// time. Thread-safe.
class JobReporter {
 public:
  explicit JobReporter(const EventSink& sink) : sink_(sink) {}

  absl::Status Send(const JobEvent& event);

  // Each replaces the figures of the same source. `search` numbers the searches of the job: one
  // for each part of the puzzle.
  void RecordOwnEngines(const std::vector<EngineStats>& engines);
  void RecordEngines(int share, const Member& member, const std::vector<EngineStats>& engines);
  void RecordHosts(int search, std::vector<WorkerStats> hosts);

  // Its figures give way to the next search's, which is the same one with stronger pruning.
  void NoteAbandoned(int search);

  void RecordRestart();

  // Recording does this too, ten times a second at most.
  void Publish();

 private:
  struct EngineEntry {
    std::string address;
    std::vector<EngineStats> engines;
  };

  // These need the mutex.
  void PublishIfDue();
  JobStats Sum() const;

  const EventSink& sink_;
  std::mutex mutex_;
  std::vector<EngineStats> own_engines_;
  std::map<int, EngineEntry> shares_;
  std::map<int, std::vector<WorkerStats>> searches_;
  std::vector<int> abandoned_;
  int restarts_ = 0;
  absl::Duration next_publication_;
};

}  // namespace ice
