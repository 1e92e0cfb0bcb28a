#include "coordinator/search/search_hosts.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/search/driver/locality.h"

namespace ice {
namespace {

// A narrower frontier is not worth another host's round trips.
constexpr int64_t kLeastFrontierPerHost = 64;

// Up to this size, a search whose hosts have doubled chooses its partitions anew.
constexpr int64_t kMostPositionsRedealt = 16'000'000;

// Each time the effort has doubled, the rounds' length is compared with what the best shares would
// give. A notable slowdown makes partitions move. A grave one, twice running, shows that they are
// too uneven to be shared out well, and then the whole key becomes the mask.
constexpr Effort kFirstSpeedCheck = 2'000'000;
constexpr double kNotableSlowdown = 1.2;
constexpr double kGraveSlowdown = 1.5;

// How often partitions move for one full host, before they count as too uneven.
constexpr int kMostShifts = 3;

size_t FreeBytesOf(const Member& member) {
  return member.info.memory_limit - std::min(member.info.memory_used, member.info.memory_limit);
}

}  // namespace

SearchHosts::SearchHosts(DrivenSearch& search, const JobContext& context, HostPolicy& policy,
                         const std::stop_token& stop)
    : search_(search),
      context_(context),
      policy_(policy),
      stop_(stop),
      epoch_(context.calls.NewEpoch(search.spec(), stop)),
      next_speed_check_(search.stats().effort + kFirstSpeedCheck) {}

absl::Status SearchHosts::HandOver() {
  ICE_RETURN_IF_ERROR(context_.team.Assemble(stop_).status());
  ICE_RETURN_IF_ERROR(Recruit(Need::kSpeed));
  hosts_at_deal_ = balancer_.CountHosts();
  if (hosts_at_deal_ == 0) {
    must_restart_ = lost_newcomer_;
    return last_refusal_;
  }
  ICE_ASSIGN_OR_RETURN(Key mask, search_.MaskFor(hosts_at_deal_));
  map_ = balancer_.Deal(std::move(mask), Bytes());
  return search_.HandOver(*epoch_, map_);
}

absl::Status SearchHosts::Adjust() {
  balancer_.NoteRound(search_.reports());
  const bool losing = RetireLeavers();
  const int hosts_before = balancer_.CountHosts();
  const bool short_of_room = balancer_.Cramped() || hosts_before == 0;
  if (short_of_room || losing ||
      (search_.stats().effort >= next_growth_ && RepaysAnotherWorker(threads(), hosts_before))) {
    if (hosts_before == 0) context_.team.CallRoll(stop_).IgnoreError();
    ICE_RETURN_IF_ERROR(Recruit(short_of_room ? Need::kMemory : Need::kSpeed));
  }
  const int hosts = balancer_.CountHosts();
  if (hosts == 0) {
    ICE_RETURN_IF_ERROR(search_.Save());
    must_restart_ = true;
    return absl::UnavailableError("every worker was told to stop");
  }
  if (hosts == hosts_before && !losing) return Rebalance();

  const bool small = search_.stats().positions() <= kMostPositionsRedealt;
  const bool redeal = hosts >= 2 * hosts_at_deal_ && (small || hosts_at_deal_ == 1);
  ICE_RETURN_IF_ERROR(redeal ? Deal(/*with_locality=*/true) : Install(balancer_.Shift(map_)));
  for (int seat = 0; seat < std::ssize(members_); ++seat) {
    if (balancer_.retired(seat)) epoch_->Vacate(seat);
  }
  return absl::OkStatus();
}

absl::Status SearchHosts::Rebalance() {
  const SearchStats& stats = search_.stats();
  if (stats.positions() > positions_at_move_ + positions_at_move_ / 10) {
    for (int shifts = 0; balancer_.CanEaseMemory(); ++shifts) {
      if (shifts < kMostShifts) {
        ICE_RETURN_IF_ERROR(Install(balancer_.Shift(map_)));
        continue;
      }
      return map_.mask == FullMask(search_.shape()) ? absl::OkStatus() : Deal(false);
    }
  }
  if (stats.effort < next_speed_check_) return absl::OkStatus();
  next_speed_check_ = 2 * stats.effort;
  const double slowdown = balancer_.TakeSlowdown();
  slow_checks_ = slowdown > kGraveSlowdown ? slow_checks_ + 1 : 0;
  if (slow_checks_ == 2 && !balancer_.Cramped()) return Deal(/*with_locality=*/false);
  return slowdown > kNotableSlowdown ? Install(balancer_.Shift(map_)) : absl::OkStatus();
}

absl::Status SearchHosts::Deal(bool with_locality) {
  hosts_at_deal_ = balancer_.CountHosts();
  Key mask = FullMask(search_.shape());
  if (with_locality) {
    ICE_ASSIGN_OR_RETURN(mask, search_.MaskFor(hosts_at_deal_));
  }
  return Install(balancer_.Deal(std::move(mask), Bytes()));
}

absl::Status SearchHosts::Install(PartitionMap map) {
  map_ = std::move(map);
  ICE_RETURN_IF_ERROR(search_.Rearrange(map_));
  balancer_.NoteRound(search_.reports());
  positions_at_move_ = search_.stats().positions();
  return absl::OkStatus();
}

// The size of the search. Until the hosts hold it and can say, this is a generous guess.
int64_t SearchHosts::Bytes() const {
  const auto key_bytes = static_cast<int64_t>(search_.shape().words * sizeof(uint64_t));
  const int64_t held = balancer_.BytesHeld();
  return held > 0 ? held : search_.stats().positions() * 2 * key_bytes;
}

bool SearchHosts::RetireLeavers() {
  bool any = false;
  const std::span<const HostReport> reports = search_.reports();
  for (int seat = 0; seat < std::ssize(reports); ++seat) {
    if (!reports[seat].load.leaving || balancer_.retired(seat)) continue;
    context_.team.NoteFailure(members_[seat], absl::UnavailableError("it was told to stop"),
                              Team::kMostFailures);
    balancer_.Retire(seat);
    any = true;
  }
  return any;
}

absl::Status SearchHosts::Recruit(Need need) {
  const int hosts_before = balancer_.CountHosts();
  while (true) {
    const std::vector<Member> candidates = Candidates();
    const std::vector<Member> chosen =
        Choose(candidates, need == Need::kMemory && balancer_.CountHosts() == hosts_before);
    if (!chosen.empty()) {
      ICE_RETURN_IF_ERROR(Seat(chosen));
      continue;
    }
    // Each newcomer makes every host sort through its positions, so they come in groups.
    next_growth_ = candidates.empty() ? 0 : search_.stats().effort * 3 / 2;
    return absl::OkStatus();
  }
}

// The workers that could still be seated, those with the most idle threads first.
std::vector<Member> SearchHosts::Candidates() const {
  std::vector<Member> members = context_.team.Present();
  std::erase_if(members, [&](const Member& member) {
    return tried_.contains(member.info.id) || policy_.too_small.contains(member.info.id);
  });
  std::ranges::sort(members, std::greater(), [](const Member& member) {
    return std::tuple(member.info.threads / (member.info.jobs + 1.0), FreeBytesOf(member),
                      member.info.id);
  });
  members.resize(std::min(members.size(), kMaxHosts - members_.size()));
  return members;
}

std::vector<Member> SearchHosts::Choose(std::span<const Member> candidates,
                                        bool at_least_one) const {
  std::vector<Member> chosen;
  int all_threads = threads();
  auto allowed = static_cast<double>(balancer_.BytesAllowed());
  for (const Member& member : candidates) {
    const int hosts = balancer_.CountHosts() + static_cast<int>(chosen.size());
    const bool needed = hosts == 0 || allowed < 4.0 * Bytes() || (at_least_one && chosen.empty());
    if (!needed && !RepaysAnotherWorker(all_threads, hosts)) break;
    chosen.push_back(member);
    all_threads += member.info.threads;
    allowed += static_cast<double>(FreeBytesOf(member));
  }
  return chosen;
}

// Whether a search that has these threads and hosts is big enough to gain from one more worker. How
// much work is left cannot be known, so the work done so far stands in for it.
bool SearchHosts::RepaysAnotherWorker(int threads, int hosts) const {
  const SearchStats& stats = search_.stats();
  return policy_.effort_per_thread == 0 ||
         (stats.effort / policy_.effort_per_thread >= threads &&
          stats.frontier.forward + stats.frontier.backward >= kLeastFrontierPerHost * hosts);
}

absl::Status SearchHosts::Seat(std::span<const Member> newcomers) {
  const int first = static_cast<int>(members_.size());
  members_.insert(members_.end(), newcomers.begin(), newcomers.end());
  std::vector<Epoch::Invitation> invitations;
  for (const Member& member : newcomers) {
    invitations.push_back({member, policy_.failed_disks.contains(member.info.id)});
  }
  ICE_ASSIGN_OR_RETURN(Epoch::Newcomers outcome, epoch_->Add(invitations));
  Fault fault = {.broken_links = std::move(outcome.broken_links), .while_connecting = true};
  std::erase_if(fault.broken_links, [&](const Fault::BrokenLink& link) {
    return link.to >= first && !outcome.loads[link.to - first].ok();
  });
  ChargeFault(fault, members_, context_.team);

  for (int seat = first; seat < std::ssize(members_); ++seat) {
    const Member& member = members_[seat];
    const absl::StatusOr<HostLoad>& load = outcome.loads[seat - first];
    tried_.insert(member.info.id);
    balancer_.Add(member.info.threads, load.value_or(HostLoad()));
    if (!load.ok()) PassOver(member, load.status());
    if (load.ok() && !load->leaving && !context_.team.IsDismissed(member)) continue;
    balancer_.Retire(seat);
    epoch_->Vacate(seat);
  }
  // The blame may have fallen on a host that holds positions.
  must_restart_ = std::ranges::any_of(fault.broken_links, [&](const Fault::BrokenLink& link) {
    return !balancer_.retired(link.from) && !balancer_.retired(link.to);
  });
  return must_restart_ ? absl::UnavailableError("the workers cannot reach each other")
                       : absl::OkStatus();
}

void SearchHosts::PassOver(const Member& member, const absl::Status& why) {
  if (absl::IsUnavailable(why)) {
    context_.team.NoteFailure(member, why);
    lost_newcomer_ = true;
    return;
  }
  if (absl::IsDataLoss(why) && !policy_.failed_disks.contains(member.info.id)) {
    NoteFailedDisk(member, why);
    tried_.erase(member.info.id);  // It gets another seat, with its memory alone.
    return;
  }
  const std::string problem =
      absl::StrCat("worker ", member.endpoint.ToString(), " (", why.message(), ")");
  context_.reporter.Send(Warning{"searching without " + problem}).IgnoreError();
  last_refusal_ = Explain(NoRoomOn(member, why));
}

std::vector<WorkerStats> SearchHosts::Stats() const {
  const std::span<const HostReport> reports = search_.reports();
  const std::vector<int64_t> bytes_sent = epoch_->bytes_sent();
  std::vector<WorkerStats> hosts;
  for (int seat = 0; seat < std::min(std::ssize(reports), std::ssize(members_)); ++seat) {
    if (balancer_.retired(seat) && bytes_sent[seat] == 0) continue;
    hosts.push_back({.address = members_[seat].endpoint.ToString(),
                     .positions = reports[seat].visited.forward + reports[seat].visited.backward,
                     .bytes_sent = bytes_sent[seat]});
  }
  return hosts;
}

absl::Status SearchHosts::LearnFrom(const absl::Status& failure) {
  const Fault fault = epoch_->fault();
  ChargeFault(fault, members_, context_.team);
  if (must_restart_ || fault.blames_anyone()) return absl::OkStatus();
  if (!fault.full_host) return failure;

  const auto& [seat, cause] = *fault.full_host;
  const Member& member = members_[seat];
  if (absl::IsDataLoss(cause) && !policy_.failed_disks.contains(member.info.id)) {
    NoteFailedDisk(member, cause);
    return absl::OkStatus();
  }
  return PlanMoreRoom(seat) ? absl::OkStatus() : Explain(NoRoomOn(member, cause));
}

void SearchHosts::NoteFailedDisk(const Member& member, const absl::Status& cause) {
  const std::string problem =
      absl::StrCat("worker ", member.endpoint.ToString(), " ", cause.message());
  policy_.failed_disks[member.info.id] = absl::DataLossError(problem);
  context_.reporter.Send(Warning{problem + "; going on without that disk"}).IgnoreError();
}

// A host can fill up between two rounds, though the pool has room. The first remedy is to share the
// search among all the workers from its start, and the second to do without that host.
bool SearchHosts::PlanMoreRoom(int full_seat) {
  bool others_spill = false;
  for (int seat = 0; seat < std::ssize(members_); ++seat) {
    others_spill |= seat != full_seat && balancer_.spills(seat);
  }
  const bool half_empty = balancer_.BytesAllowed() > 2 * balancer_.BytesHeld();
  const bool may_fit =
      others_spill || !Candidates().empty() || (half_empty && context_.team.Present().size() > 1);
  if (may_fit && std::exchange(policy_.effort_per_thread, 0) != 0) return true;
  return others_spill && policy_.too_small.insert(members_[full_seat].info.id).second;
}

// If a disk has failed, that is why the memory did not suffice.
absl::Status SearchHosts::Explain(const absl::Status& out_of_memory) const {
  if (!policy_.failed_disks.empty()) return policy_.failed_disks.begin()->second;
  return {out_of_memory.code(),
          absl::StrCat(out_of_memory.message(), " (", search_.stats().positions(), " positions)")};
}

}  // namespace ice
