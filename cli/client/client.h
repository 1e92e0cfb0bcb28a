// Makes the cluster transparent: a command says how to do its job here, and gets the result from
// wherever it comes first. Workers that are dead, slow or lost cost one warning.

#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"
#include "cli/client/helper.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/job/result.h"

namespace ice {

// Does what is left of the job here, until `stop`. It calls `not_easy`, with the number of threads
// that it uses, once its cheap steps have failed. It may be run a second time.
using LocalRun = absl::FunctionRef<JobResult(const std::stop_token& stop,
                                             absl::FunctionRef<void(int threads)> not_easy)>;

// How long this machine works at a job that the workers have too. Whatever they leave undone it
// then does alone.
enum class Overlap : uint8_t {
  kThroughout,  // Their seeds differ from ours, so either side may be first.
  kUntilTaken,  // Both would do the very same, so it stops unless they are much the weaker.
  kNever,       // Both would deliver the same pieces, so the workers go first.
};

struct ClientJob {
  // What is left of the job. Called only when the workers are asked, and again for each new try.
  std::function<JobRequest()> make_request;

  // Gets the workers' events, but only the first warning. An error ends the job.
  EventSink sink;

  Overlap overlap = Overlap::kThroughout;
  absl::Time deadline = absl::InfiniteFuture();
  std::function<decltype(RunThroughHelper)> run_remotely = RunThroughHelper;
};

// Under --local this is just `local`, and under --require-cluster just the workers. Otherwise a
// local run that fills its memory waits for the workers. When the way to workers that have taken
// the job breaks, it is tried again for the peer timeout, or twice that under --require-cluster.
//
// Until `not_easy`, nothing here opens a file or starts a thread.
JobResult RunJob(const ClusterFlags& flags, const ClientJob& job, LocalRun local);

}  // namespace ice
