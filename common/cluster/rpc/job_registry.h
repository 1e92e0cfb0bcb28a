#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/cluster/net/access.h"
#include "common/cluster/net/admission.h"
#include "ice/v1/registry.grpc.pb.h"

namespace ice {

// The jobs that one process runs or works for. Their texts are cut short and cleared of control
// characters on the way in. Thread-safe.
class JobRegistry {
 public:
  // Lists a job while it exists, and logs its start and its end.
  class Entry {
   public:
    Entry(JobRegistry& registry, const v1::JobListing& listing);
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry();

    v1::JobListing Listing() const;
    void SetProgress(absl::string_view progress);
    void SetOutcome(absl::string_view outcome);

    void Cancel(absl::string_view by);
    std::optional<std::string> CancelledBy() const;
    std::stop_token cancelled() const { return cancelled_.get_token(); }

   private:
    JobRegistry& registry_;
    const absl::Duration began_;
    std::stop_source cancelled_;
    mutable std::mutex mutex_;
    v1::JobListing listing_;
    std::optional<std::string> cancelled_by_;
  };

  // See JobRegistry.Query in registry.proto. A cancelled job is no longer listed.
  v1::JobList Query(const v1::JobQuery& query);

 private:
  std::mutex mutex_;
  std::set<Entry*> entries_;
};

// The service ice.v1.JobRegistry. The arguments must outlive it.
class JobRegistryService : public v1::JobRegistry::Service {
 public:
  using Answerer =
      std::function<absl::StatusOr<v1::JobList>(const v1::JobQuery&, const std::stop_token&)>;

  // Without `answer`, queries go to `registry` alone.
  JobRegistryService(const Access& access, JobRegistry& registry, Answerer answer = {});

  grpc::Status Announce(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::Cancellation, v1::JobListing>* stream) override;
  grpc::Status Query(grpc::ServerContext* context, const v1::JobQuery* query,
                     v1::JobList* reply) override;

 private:
  // Each costs a thread.
  static constexpr int kMostCalls = 128;

  const Access& access_;
  JobRegistry& registry_;
  const Answerer answer_;
  Admission announced_ = {kMostCalls, "jobs"};
  Admission queries_ = {kMostCalls, "requests for its jobs"};
};

}  // namespace ice
