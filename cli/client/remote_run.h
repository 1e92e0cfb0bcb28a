#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "cli/client/client.h"
#include "common/base/waiting.h"

namespace ice {

// The workers' half of RunJob(): tries to get their verdict, on a thread of its own.
class RemoteRun {
 public:
  // The first two must outlive it. After `interruption` it makes no new try.
  RemoteRun(const ClusterFlags& flags, const ClientJob& job, std::stop_token interruption)
      : flags_(flags), job_(job), interruption_(std::move(interruption)) {}

  // Requested when the workers have settled the job, or have taken it over.
  std::stop_token local_stop() const { return local_stop_.get_token(); }

  // Starts the thread, which leaves this machine a few hundredths of a second alone with the job
  // before it asks the workers. Later calls do nothing.
  void StartAfterHeadStart(int local_threads);

  // Asks the workers at once if that is still to come, and waits for their verdict or the deadline.
  Verdict Await();

  // Whether the verdict of Await() ends the job: it is an answer, the time is up, or the job was
  // ended on purpose. Otherwise this machine should do what is left.
  bool Settles(const Verdict& verdict);

  // For when the local run has settled the job.
  void Abandon();

 private:
  void Run(const std::stop_token& stop);
  void Finish(Verdict verdict);
  bool IsWorthAWarning(const absl::Status& failure) const;
  Verdict AskWorkers(const std::stop_token& stop);
  Verdict Try(const std::stop_token& stop);
  absl::Status Handle(const JobEvent& event);
  void Warn(const std::string& warning);

  const ClusterFlags& flags_;
  const ClientJob& job_;
  const std::stop_token interruption_;
  std::stop_source local_stop_;
  bool started_ = false;
  int local_threads_ = 0;

  // While the thread runs, only it may touch these.
  bool unconfigured_ = false;
  std::optional<absl::Duration> asked_;
  bool taken_ = false;             // By the workers, in this try.
  bool ended_on_purpose_ = false;  // By the sink, an interruption or `ice cancel`.
  int breaks_ = 0;
  bool warned_ = false;
  Verdict verdict_;

  const Flag awaited_;
  const Flag finished_;
  std::jthread thread_;
};

}  // namespace ice
