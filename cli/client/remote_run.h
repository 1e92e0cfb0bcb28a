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

  void StartAfterHeadStart(int local_threads);

  // Ends the head start.
  Verdict Await();

  // Whether working here would change nothing about the verdict of Await().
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

  // The thread's own while it runs.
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
