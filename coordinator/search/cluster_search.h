#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/search/driver/search.h"
#include "coordinator/job_context.h"

namespace ice {

struct ClusterSearchOptions {
  int number = 0;  // Among the job's searches, for the reporter.

  // The fraction of the time in which it works, above 0. It rests for the remainder, and so leaves
  // the workers' cores to the other engines.
  double duty = 1;

  // The effort before the hand-over. More spares small searches the network; less shares big ones
  // sooner.
  Effort effort_alone = 4000;

  // Set it for a search that will hardly ever end. That gives up at the hand-over unless it gets a
  // place in JobContext::paused_searches, since without one it cannot pause, and would keep its
  // thread from the other parts for good.
  bool needs_place = false;
};

// A search that takes its first steps in this process, within a fixed few megabytes, and then hands
// its positions over to the workers. When one of them is lost it starts again on the others, from
// its last snapshot or else from its roots; Unavailable when none is left.
//
// It sizes its own rounds, and an Advance() is one of them, whatever effort is asked for. But only
// a few searches of a job may pause while they hold seats on the workers; one that gets no place in
// JobContext::paused_searches runs to its end.
absl::StatusOr<std::unique_ptr<Search>> CreateClusterSearch(const SearchSpec& spec,
                                                            const Limits& limits,
                                                            const JobContext& context,
                                                            const ClusterSearchOptions& options);

}  // namespace ice
