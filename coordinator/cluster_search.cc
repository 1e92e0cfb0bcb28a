#include "coordinator/cluster_search.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "coordinator/fault.h"

namespace ice {
namespace {

// Rounds grow with the effort spent. Long ones make the barrier cheap; short ones let other jobs
// take their turns, and waste less after the two sides have met.
constexpr Effort kShortestRound = 250;
constexpr Effort kLongestRoundPerThread = 100'000;

// A round that took long because a worker stalled earns no longer rest than this.
constexpr absl::Duration kLongestRest = absl::Seconds(5);

// A narrower frontier is not worth a round trip for each level.
constexpr int64_t kFrontierPerHost = 64;

// The hand-over comes at this size, however narrow the frontier.
constexpr size_t kMemoryAlone = size_t{8} << 20;

class ClusterSearch : public Search {
 public:
  ClusterSearch(SearchSpec spec, const Limits& limits, const JobContext& context,
                const ClusterSearchOptions& options)
      : spec_(std::move(spec)),
        context_(context),
        options_(options),
        memory_(MemoryBudget::kUnlimited, limits.memory),
        limits_{.deadline = limits.deadline, .memory = &memory_, .stop = limits.stop},
        members_(context.team.Present()) {}

  ClusterSearch(const ClusterSearch&) = delete;
  ClusterSearch& operator=(const ClusterSearch&) = delete;
  ~ClusterSearch() override {
    if (search_ != nullptr) context_.reporter.NoteAbandoned(options_.number);
  }

  absl::Status StartFromRoots() {
    earlier_effort_ = stats_.effort;
    ICE_ASSIGN_OR_RETURN(search_, Search::Create(spec_, limits_));
    return absl::OkStatus();
  }

  absl::StatusOr<SearchResult> Advance(Effort /*effort*/) override {
    while (true) {
      absl::StatusOr<SearchResult> result = PacedRound();
      if (result.ok() && std::holds_alternative<StillSearching>(*result)) {
        if (MayPause()) return result;
        continue;
      }
      const Fault fault = epoch_ == nullptr ? Fault() : epoch_->fault();
      search_.reset();
      epoch_.reset();
      place_.reset();
      if (result.ok() || fault.empty()) return result;
      ICE_RETURN_IF_ERROR(Recover(fault));
    }
  }

  void SetThreads(int /*threads*/) override {}

  absl::Status HandOver(SearchTransport& /*transport*/) override {
    return absl::InternalError("a cluster search chooses its own hosts");
  }

  const SearchStats& stats() const override { return stats_; }

 private:
  absl::StatusOr<SearchResult> PacedRound() {
    if (rest_ > absl::ZeroDuration()) SleepFor(rest_, limits_.stop);
    const absl::Duration began = Uptime();
    absl::StatusOr<SearchResult> result = PlayRound();
    rest_ = std::min((Uptime() - began) * (1 / options_.duty - 1), kLongestRest);
    return result;
  }

  bool MayPause() {
    if (epoch_ != nullptr && place_ == nullptr) place_ = context_.epochs.Enter().value_or(nullptr);
    return epoch_ == nullptr || place_ != nullptr;
  }

  absl::StatusOr<SearchResult> PlayRound() {
    if (epoch_ == nullptr && WorthSharing()) {
      members_ = context_.team.Present();  // Another search may have lost some meanwhile.
      epoch_ = context_.calls.NewEpoch(members_, limits_.stop);
      ICE_RETURN_IF_ERROR(epoch_->Open(spec_));
      ICE_RETURN_IF_ERROR(search_->HandOver(*epoch_));
    }
    ICE_ASSIGN_OR_RETURN(SearchResult result, search_->Advance(RoundEffort()));
    stats_ = search_->stats();
    stats_.effort += earlier_effort_;
    if (epoch_ != nullptr && stats_.visited_by_host.size() == members_.size()) {
      context_.reporter.RecordHosts(options_.number, members_, stats_.visited_by_host,
                                    epoch_->bytes_sent());
    }
    return result;
  }

  bool WorthSharing() const {
    if (options_.effort_alone == 0 || memory_.used() >= kMemoryAlone) return true;
    const SearchStats& alone = search_->stats();
    return alone.effort >= options_.effort_alone &&
           alone.frontier.forward + alone.frontier.backward >=
               kFrontierPerHost * std::ssize(members_);
  }

  Effort RoundEffort() const {
    if (epoch_ == nullptr) return kShortestRound;
    // Each host gets an equal slice, so the one with the fewest threads sets the pace.
    const auto threads_of = [](const Member& member) { return member.info.threads; };
    const Effort threads =
        threads_of(std::ranges::min(members_, {}, threads_of)) * std::ssize(members_);
    return std::clamp(search_->stats().effort / 4, kShortestRound * threads,
                      kLongestRoundPerThread * threads);
  }

  absl::Status Recover(const Fault& fault) {
    ICE_RETURN_IF_ERROR(limits_.Check());
    ChargeFault(fault, members_, context_.team);
    ICE_ASSIGN_OR_RETURN(members_, context_.team.CallRoll(limits_.stop));
    context_.reporter.RecordRestart();
    rest_ = absl::ZeroDuration();
    return StartFromRoots();
  }

  const SearchSpec spec_;
  const JobContext& context_;
  const ClusterSearchOptions options_;
  MemoryBudget memory_;
  const Limits limits_;

  std::vector<Member> members_;
  std::unique_ptr<Epoch> epoch_;  // Null until the hand-over.
  Admission::Ticket place_;
  std::unique_ptr<Search> search_;  // Null once there is a result.
  absl::Duration rest_;
  Effort earlier_effort_ = 0;
  SearchStats stats_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Search>> CreateClusterSearch(const SearchSpec& spec,
                                                            const Limits& limits,
                                                            const JobContext& context,
                                                            const ClusterSearchOptions& options) {
  auto search = std::make_unique<ClusterSearch>(spec, limits, context, options);
  ICE_RETURN_IF_ERROR(search->StartFromRoots());
  return search;
}

}  // namespace ice
