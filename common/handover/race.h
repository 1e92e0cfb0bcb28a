// Makes the cluster transparent: a job starts on this machine at once, and the workers are asked
// only if it turns out not to be easy. Whichever answers first wins, so workers that are dead, slow
// or lost cost one warning and no waiting.

#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/handover/job.h"
#include "common/settings/cluster_settings.h"

namespace ice {

// Does the job here, until `stop`. It calls `not_easy`, with the number of threads that it uses,
// once its cheap steps have failed. It may be run a second time.
using LocalRun = absl::FunctionRef<absl::StatusOr<ClusterAnswer>(
    const std::stop_token& stop, absl::FunctionRef<void(int threads)> not_easy)>;

// The callbacks are called one at a time, from any thread.
struct RaceOptions {
  std::function<ClusterJob()> make_job;  // Called only when the workers are asked.
  absl::Time deadline = absl::InfiniteFuture();
  std::function<void(const std::string&)> warn;  // At most once.
  std::function<void(const JobStats&)> on_stats;
};

// Under --local this is just `local`, and under --require-cluster just the workers. Otherwise a
// local run that fills its memory waits for the workers. A job for the search alone would only be
// done twice, so it stops here while workers have it, unless they are much the weaker.
//
// Until `not_easy`, nothing here opens a file or starts a thread.
absl::StatusOr<ClusterAnswer> RaceWithCluster(const ClusterFlags& flags, const RaceOptions& options,
                                              LocalRun local);

}  // namespace ice
