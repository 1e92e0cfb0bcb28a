// A command says how to do its job here, and gets the verdict from wherever it comes first. Workers
// that are dead, slow or lost cost one warning.

#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"
#include "cli/client/ice_remote.h"
#include "common/checkpoint/checkpoint.h"

namespace ice {

// Does what is left of the job here, until `stop`. Once the job has proved not to be easy, it calls
// `not_easy` with the number of threads that it uses, and only then are the workers asked. It is
// run again if it was stopped for workers that then failed.
using LocalRun = absl::FunctionRef<Verdict(const std::stop_token& stop,
                                           absl::FunctionRef<void(int threads)> not_easy)>;

// How long this machine works at a job that the workers have too. Whatever they leave undone it
// then does alone.
enum class Overlap : uint8_t {
  kThroughout,  // Their random seeds differ from ours, so either may be first.
  kUntilTaken,  // Both would do the same work, so it stops unless it has far more threads.
  kNever,       // Both would deliver the same pieces, so the workers go first.
};

// What --checkpoint adds to a job. It stays in this process, wherever the job runs.
struct JobCheckpoint {
  Checkpoint* file = nullptr;          // Null without --checkpoint.
  SnapshotStore* snapshots = nullptr;  // If set, the workers save their work in `file` through it.

  // Optional. Called when the job has given up, with the reason, to save what only the command
  // holds. If it fails, the user hears of its error instead of that reason.
  std::function<absl::Status(const absl::Status& why)> save_rest = {};
};

struct ClientJob {
  // What is left of the job. Called only when the workers are asked, and again for each new try.
  std::function<JobRequest()> make_request;

  // Gets the workers' events, but only the first warning. An error ends the job.
  EventSink sink = IgnoreEvent;

  // Optional. The workers' verdict counts only if it passes.
  std::function<absl::Status(const JobRequest&, const Verdict&)> check = {};

  Overlap overlap = Overlap::kThroughout;
  absl::Time deadline = absl::InfiniteFuture();
  JobCheckpoint checkpoint = {};
  std::function<decltype(RunThroughIceRemote)> run_remotely = RunThroughIceRemote;
};

// Under --local this is just `local`, and under --require-cluster just the workers. Otherwise a
// local run that fills its memory waits for the workers. When the way to workers that have taken
// the job breaks, it is tried again for the peer timeout, or twice that under --require-cluster.
//
// With a checkpoint the workers go first, and nothing overlaps. A signal, the deadline or a failed
// write then has the job save its work and stop, so `local` needs no deadline of its own. The
// reason for giving up says where the work is, or why it could not be saved.
//
// Without one, nothing here opens a file or starts a thread until `not_easy`.
Verdict RunJob(const ClusterFlags& flags, const ClientJob& job, LocalRun local);

}  // namespace ice
