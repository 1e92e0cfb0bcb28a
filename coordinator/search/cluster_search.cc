#include "coordinator/search/cluster_search.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/base/status_macros.h"
#include "common/base/too_big.h"
#include "common/base/waiting.h"
#include "common/search/driver/driven_search.h"
#include "coordinator/search/search_hosts.h"

namespace ice {
namespace {

// Rounds grow with the effort spent. Long ones make the barrier cheap; short ones waste less after
// the two sides have met. The longest is more than a worker gets through before its clock ends the
// round.
constexpr Effort kShortestRound = 250;
constexpr Effort kLongestRoundPerThread = 400'000;
constexpr Effort kEffortPerRound = 6;

// A round that took long because a worker stalled earns no longer rest than this.
constexpr absl::Duration kLongestRest = absl::Seconds(5);

// A narrower frontier is not worth a round trip for each level.
constexpr int64_t kLeastSharedFrontier = 64;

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
        limits_{.deadline = limits.deadline, .memory = &memory_, .stop = limits.stop} {}

  ClusterSearch(const ClusterSearch&) = delete;
  ClusterSearch& operator=(const ClusterSearch&) = delete;
  ~ClusterSearch() override {
    if (!ended_) context_.reporter.NoteAbandoned(source_);
  }

  // From the last snapshot, or else from the roots.
  absl::Status Start() {
    ICE_ASSIGN_OR_RETURN(search_,
                         DrivenSearch::Create(spec_, limits_, {.snapshots = context_.snapshots}));
    lost_effort_ = std::max<Effort>(stats_.effort - search_->stats().effort, 0);
    CopyStats();
    return absl::OkStatus();
  }

  absl::StatusOr<SearchResult> Advance(Effort /*effort*/) override {
    while (true) {
      absl::StatusOr<SearchResult> result = PacedRound();
      if (result.ok() && std::holds_alternative<StillSearching>(*result)) {
        if (MayPause()) return result;
        continue;
      }
      ended_ = true;
      if (result.ok()) return result;
      ICE_RETURN_IF_ERROR(Recover(result.status()));
      ended_ = false;
    }
  }

  void SaveIfInterrupted() override {
    if (!ended_) search_->SaveIfInterrupted();
  }

  void SetThreads(int /*threads*/) override {}

  absl::Status ForEachPosition(Side side, PositionVisitor visit) override {
    return search_->ForEachPosition(side, visit);
  }

  std::shared_ptr<const Pruning> pruning() const override { return search_->pruning(); }

  bool WorthRestartingWith(const Pruning* pruning) const override {
    return search_->WorthRestartingWith(pruning);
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

  // A search that waits for its next turn keeps its seats on the workers, and only a few may.
  bool MayPause() { return !hosts_ || TakePlace(); }

  bool TakePlace() {
    if (place_ == nullptr) place_ = context_.paused_searches.Enter().value_or(nullptr);
    return place_ != nullptr;
  }

  absl::StatusOr<SearchResult> PlayRound() {
    if (!hosts_ && WorthSharing()) {
      if (options_.needs_place && !TakePlace())
        return TooBigError("too many parts to search them all");
      // A search that is interrupted still needs its workers, to save itself.
      hosts_.emplace(*search_, context_, policy_,
                     context_.snapshots == nullptr ? limits_.stop : context_.cancellation);
      ICE_RETURN_IF_ERROR(hosts_->HandOver());
    }
    absl::StatusOr<SearchResult> result = search_->Advance(RoundEffort());
    ICE_RETURN_IF_ERROR(result.status());
    if (hosts_ && !search_->ended()) ICE_RETURN_IF_ERROR(hosts_->Adjust());
    CopyStats();
    if (hosts_) context_.reporter.Record(source_, {.workers = hosts_->Stats()});
    return result;
  }

  void CopyStats() {
    stats_ = search_->stats();
    stats_.effort += lost_effort_;
  }

  bool WorthSharing() const {
    if (search_->ended()) return false;
    if (options_.effort_alone == 0 || search_->resumes() || memory_.used() >= kMemoryAlone) {
      return true;
    }
    const SearchStats& alone = search_->stats();
    return alone.effort >= options_.effort_alone &&
           alone.frontier.forward + alone.frontier.backward >= kLeastSharedFrontier;
  }

  Effort RoundEffort() const {
    if (!hosts_) return kShortestRound;
    return std::clamp(search_->stats().effort / kEffortPerRound, kShortestRound * hosts_->threads(),
                      kLongestRoundPerThread * hosts_->threads());
  }

  // Starts again after a failure, or else returns the error that ends the search.
  absl::Status Recover(const absl::Status& failure) {
    absl::Status ending = failure;
    if (!limits_.Check().ok()) {
      ending = limits_.WhyStopped();
    } else if (hosts_) {
      ending = hosts_->LearnFrom(failure);
    }
    hosts_.reset();
    place_.reset();
    ICE_RETURN_IF_ERROR(ending);
    ICE_RETURN_IF_ERROR(context_.team.CallRoll(limits_.stop).status());
    context_.reporter.NoteRestart();
    rest_ = absl::ZeroDuration();
    return Start();
  }

  const SearchSpec spec_;
  const JobContext& context_;
  const ClusterSearchOptions options_;
  HostPolicy policy_ = {.effort_per_thread = absl::ToInt64Microseconds(context_.spread_after)};
  const JobReporter::Source source_ = {JobReporter::Source::kSearch, options_.number};
  MemoryBudget memory_;
  const Limits limits_;

  std::unique_ptr<DrivenSearch> search_;
  Admission::Ticket place_;
  std::optional<SearchHosts> hosts_;  // From the hand-over on.
  bool ended_ = false;
  absl::Duration rest_;
  Effort lost_effort_ = 0;
  SearchStats stats_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Search>> CreateClusterSearch(const SearchSpec& spec,
                                                            const Limits& limits,
                                                            const JobContext& context,
                                                            const ClusterSearchOptions& options) {
  auto search = std::make_unique<ClusterSearch>(spec, limits, context, options);
  ICE_RETURN_IF_ERROR(search->Start());
  return search;
}

}  // namespace ice
