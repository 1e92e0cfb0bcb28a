#include "coordinator/search/fault.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/cluster/net/call_errors.h"

namespace ice {
namespace {

int MostInvolvedSeat(std::span<const Fault::BrokenLink> links, size_t seats) {
  std::vector<std::pair<int, int>> involvement(seats);  // At either end, and at the likelier.
  for (const Fault::BrokenLink& link : links) {
    ++involvement[link.from].first;
    ++involvement[link.to].first;
    ++involvement[IsCallersShortage(link.cause) ? link.from : link.to].second;
  }
  // Among equals the last, which has had the least time to take positions.
  return static_cast<int>(std::ranges::minmax_element(involvement).max - involvement.begin());
}

}  // namespace

void ChargeFault(const Fault& fault, std::span<const Member> members, Team& team) {
  for (const auto& [seat, cause] : fault.lost_hosts) team.NoteFailure(members[seat], cause);
  if (!fault.lost_hosts.empty()) return;

  std::vector<Fault::BrokenLink> links = fault.broken_links;
  std::erase_if(links, [&](const Fault::BrokenLink& link) {
    return team.IsDismissed(members[link.from]) || team.IsDismissed(members[link.to]);
  });
  while (!links.empty()) {
    const int seat = MostInvolvedSeat(links, members.size());
    const auto involved = [seat](const auto& link) { return link.from == seat || link.to == seat; };
    const Fault::BrokenLink& link = *std::ranges::find_if(links, involved);
    const Member& sender = members[link.from];
    const std::string cause =
        absl::StrCat("no link from ", sender.endpoint.ToString(), " to ",
                     RouteBetween(sender, members[link.to]).ToString(), ": ", link.cause.message());
    team.NoteFailure(
        members[seat],
        IsCallersShortage(link.cause) ? CallersShortage(cause) : absl::UnavailableError(cause),
        fault.while_connecting ? Team::kMostFailures : 1);
    std::erase_if(links, involved);
  }
}

}  // namespace ice
