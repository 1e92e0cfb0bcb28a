#include "coordinator/piece_farm.h"

#include <atomic>
#include <memory>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

// The growers of `members`. Each member that fails is noted once, and sets `any_failed`.
std::vector<polyomino::Grower> GrowersOf(const std::vector<Member>& members,
                                         const polyomino::Query& query, const JobContext& context,
                                         std::atomic<bool>& any_failed) {
  std::vector<polyomino::Grower> growers;
  for (const Member& member : members) {
    const auto failed = std::make_shared<std::atomic<bool>>(false);
    for (polyomino::Grower& grow : context.calls.NewGrowers(member, query)) {
      growers.emplace_back([&, failed, grow = std::move(grow)](auto seeds, const Limits& limits) {
        absl::StatusOr<polyomino::BatchResult> result = grow(seeds, limits);
        if (!result.ok() && !limits.stop.stop_requested() && !failed->exchange(true)) {
          context.team.NoteFailure(member, result.status().message());
          any_failed = true;
        }
        return result;
      });
    }
  }
  return growers;
}

}  // namespace

// A shift ends when its time is up or all its workers have failed. The team counts each failure, so
// the shifts that deliver nothing come to an end.
JobResult RunOnWorkers(const polyomino::PieceRequest& request, const JobContext& context,
                       absl::Duration shift) {
  ICE_RETURN_IF_ERROR(CheckQuery(request.query, request.slice));
  std::vector<Member> members = context.first_members;
  for (polyomino::PieceRequest rest = request;;) {
    const absl::Duration shift_end = Uptime() + shift;
    bool shift_over = false;
    absl::Status delivered;
    const auto sink = [&](const polyomino::Delivery& delivery) {
      delivered = context.reporter.Send(delivery);
      rest.after = delivery.last_seed;
      shift_over = Uptime() >= shift_end;
      return shift_over ? absl::CancelledError("the shift is over") : delivered;
    };
    std::atomic<bool> any_failed = false;
    const absl::Status status = RunFarm(rest, GrowersOf(members, rest.query, context, any_failed),
                                        {.stop = context.limits.stop}, sink);
    ICE_RETURN_IF_ERROR(delivered);
    if (status.ok()) return Enumerated{};
    if (!shift_over && !any_failed) return status;
    ICE_ASSIGN_OR_RETURN(members, context.team.CallRoll(context.limits.stop));
  }
}

}  // namespace ice
