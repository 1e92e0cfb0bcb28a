#include "coordinator/engine_farm.h"

#include <vector>

#include "common/base/random.h"
#include "common/base/status_macros.h"

namespace ice {

absl::StatusOr<ClusterAnswer> RunEngineShare(const Campaign& campaign, const EngineSet& engines,
                                             int share, const std::stop_token& stop) {
  ClusterJob job = campaign.job;
  job.engines = NamesOf(engines);
  job.share = {share, static_cast<int>(campaign.first_members.size())};
  job.seed = Scramble(job.seed + 1);  // The client may be trying its own seed itself.

  Member member = campaign.first_members[share];
  const JobObserver observer = {.on_stats = [&](const JobStats& stats) {
    campaign.ledger.RecordEngines(share, member, stats.engines);
  }};
  while (true) {
    absl::StatusOr<ClusterAnswer> answer = campaign.calls.RunEngines(member, job, observer, stop);
    if (answer.ok() || absl::IsResourceExhausted(answer.status()) || stop.stop_requested()) {
      return answer;
    }
    campaign.team.Strike(member, answer.status().message());
    ICE_ASSIGN_OR_RETURN(const std::vector<Member> members, campaign.team.Muster(stop));
    member = members[share % members.size()];
  }
}

}  // namespace ice
