#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/remote/verbs.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"
#include "common/handover/job_packing.h"
#include "common/rpc/log.h"
#include "coordinator/cluster_client.h"

namespace ice {
namespace {

std::string TabulatePool(const std::vector<RollEntry>& roll) {
  int width = 6;
  for (const RollEntry& entry : roll) {
    width = std::max(width, static_cast<int>(entry.endpoint.ToString().size()));
  }
  std::string table = absl::StrFormat("%-*s  %-8s  %7s  %4s  %s\n", width, "WORKER", "VERSION",
                                      "THREADS", "JOBS", "MEMORY");
  for (const auto& [endpoint, info] : roll) {
    absl::StrAppendFormat(&table, "%-*s  ", width, endpoint.ToString());
    if (info.ok()) {
      absl::StrAppendFormat(&table, "%-8s  %7d  %4d  %s of %s\n", info->version, info->threads,
                            info->jobs, FormatByteSize(info->memory_used),
                            FormatByteSize(info->memory_limit));
    } else {
      absl::StrAppend(&table, "unusable: ", info.status().message(), "\n");
    }
  }
  return table;
}

}  // namespace

absl::StatusOr<std::string> RunJobVerb(const Errand& errand) {
  ICE_ASSIGN_OR_RETURN(const ClusterJob job, Unpack<ClusterJob>(errand.job));
  FrameSocket& parent = errand.parent;
  const JobObserver observer = {
      .on_started =
          [&](int threads) {
            Log(LogLevel::kInfo, "the workers have taken the job");
            parent.Send(FrameKind::kStarted, Pack(threads)).IgnoreError();
          },
      .on_warning =
          [&](const std::string& warning) {
            Log(LogLevel::kWarn, warning);
            parent.Send(FrameKind::kWarning, warning).IgnoreError();
          },
      .on_stats =
          [&](const JobStats& stats) {
            parent.Send(FrameKind::kProgress, Pack(stats)).IgnoreError();
          },
  };
  ICE_ASSIGN_OR_RETURN(ClusterAnswer answer,
                       SubmitJob(errand.cluster, errand.access, job, observer, {}));
  return Pack(std::move(answer));
}

absl::StatusOr<std::string> RunStatusVerb(const Errand& errand) {
  ICE_ASSIGN_OR_RETURN(const std::vector<RollEntry> roll,
                       ListPool(errand.cluster, errand.access, {}));
  return Pack(PoolStatus{
      .table = TabulatePool(roll),
      .usable = std::ranges::any_of(roll, [](const RollEntry& entry) { return entry.info.ok(); })});
}

}  // namespace ice
