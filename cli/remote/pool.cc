#include "cli/remote/pool.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/remote/cluster_client.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"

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

absl::StatusOr<PoolReply> AnswerAboutPool(const ClusterSettings& cluster, const Access& access,
                                          const PoolRequest& /*request*/) {
  ICE_ASSIGN_OR_RETURN(const std::vector<RollEntry> roll, ListPool(cluster, access));
  const bool usable = std::ranges::any_of(roll, [](const auto& entry) { return entry.info.ok(); });
  return PoolReply{TabulatePool(roll),
                   usable ? absl::OkStatus() : absl::UnavailableError("no usable worker")};
}

}  // namespace ice
