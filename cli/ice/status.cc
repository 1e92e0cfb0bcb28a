#include <string>

#include "absl/strings/str_cat.h"
#include "cli/ice/commands.h"
#include "common/base/status_macros.h"
#include "common/handover/hand_over.h"
#include "common/handover/job_packing.h"

namespace ice {

absl::StatusOr<Answer> RunStatus(const Request& request) {
  ICE_ASSIGN_OR_RETURN(const ClusterSettings cluster, LoadClusterSettings(request.cluster));
  if (cluster.empty()) return absl::UnavailableError(HowToNameACluster());
  ICE_ASSIGN_OR_RETURN(
      const std::string packed,
      HandOver(kStatusVerb, cluster, "", [](const Frame&) { return absl::OkStatus(); }));
  ICE_ASSIGN_OR_RETURN(const PoolStatus pool, Unpack<PoolStatus>(packed));
  if (pool.usable) return Answer{pool.table};
  return Answer{pool.table, absl::StrCat(kProgram, ": no usable worker\n"), ExitStatus::kNoCluster};
}

}  // namespace ice
