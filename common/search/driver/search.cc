#include "common/search/driver/search.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "common/base/status_macros.h"
#include "common/search/driver/driver.h"
#include "common/search/host/partitioned_host.h"
#include "common/search/space/problem.h"

namespace ice {
namespace {

// What each thread does between two reports of progress.
constexpr Effort kExploreEffortPerThread = 30'000;

// The transport to a sole host in this process.
class LocalTransport final : public SearchTransport {
 public:
  LocalTransport(std::shared_ptr<const Problem> problem, const Limits& limits)
      : limits_(limits), host_(std::move(problem), Seat{}, *limits.memory) {}

  PartitionedHost& host() { return host_; }

  int hosts() const override { return 1; }

  absl::Status Import(int /*host*/, std::string shard) override { return host_.Import(shard); }

  absl::StatusOr<std::vector<HostReport>> RunRound(const RoundOrder& order) override {
    ICE_ASSIGN_OR_RETURN(HostReport report, host_.Expand(order, limits_, nullptr));
    return std::vector{std::move(report)};
  }

  absl::StatusOr<std::vector<Stamp>> Lookup(int /*host*/, Side side,
                                            absl::string_view keys) override {
    return host_.Lookup(side, keys);
  }

 private:
  const Limits& limits_;
  PartitionedHost host_;
};

class DrivenSearch final : public Search {
 public:
  DrivenSearch(std::shared_ptr<const Problem> problem, Limits limits)
      : problem_(std::move(problem)),
        limits_(std::move(limits)),
        driver_(*problem_, limits_),
        local_(std::in_place, problem_, limits_),
        transport_(&*local_) {}

  // A search that is over before it starts needs no roots.
  absl::Status Start() {
    if (problem_->goal() != SearchGoal::kCount) {
      const KeyView end = problem_->root(Side::kBackward);
      if (end.empty()) result_ = RanDry{Side::kBackward, 0};
      if (std::ranges::equal(end, problem_->root(Side::kForward))) result_ = FoundMoves{};
    }
    return searching() ? local_->host().PlantRoots() : absl::OkStatus();
  }

  absl::StatusOr<SearchResult> Advance(Effort effort) override {
    const Effort before = stats().effort;
    while (searching()) {
      result_ = driver_.RunRound(*transport_, effort - (stats().effort - before));
      // A last sliver of effort would make a round that is too small to share.
      if (stats().effort - before >= effort - effort / 4) break;
    }
    if (!result_.ok()) local_.reset();
    return result_;
  }

  void SetThreads(int threads) override { limits_.threads = threads; }

  absl::Status HandOver(SearchTransport& transport) override {
    if (result_.ok() && !local_) return absl::InternalError("the search was handed over twice");
    // Shards do not say which level a position belongs to.
    while (searching() && driver_.mid_level()) {
      result_ = driver_.RunRound(*transport_, std::numeric_limits<Effort>::max());
    }
    if (searching()) {
      if (absl::Status moved = MoveTo(transport); !moved.ok()) result_ = std::move(moved);
    }
    local_.reset();
    return result_.status();
  }

  const SearchStats& stats() const override { return driver_.stats(); }

 private:
  bool searching() const {
    return result_.ok() && std::holds_alternative<StillSearching>(*result_);
  }

  absl::Status MoveTo(SearchTransport& transport) {
    ICE_RETURN_IF_ERROR(driver_.TakeCensus(*transport_));
    const SearchStats before = stats();
    const BatchSender send = [&](int host, std::string shard) {
      ICE_RETURN_IF_ERROR(limits_.Check());
      return transport.Import(host, std::move(shard));
    };
    ICE_RETURN_IF_ERROR(local_->host().Export(transport.hosts(), send));
    transport_ = &transport;
    driver_.WidenRounds();
    ICE_RETURN_IF_ERROR(driver_.TakeCensus(transport));
    if (stats().visited != before.visited || stats().frontier != before.frontier) {
      return absl::InternalError("a shard of the search was lost or repeated");
    }
    return absl::OkStatus();
  }

  const std::shared_ptr<const Problem> problem_;
  Limits limits_;
  RoundDriver driver_;
  std::optional<LocalTransport> local_;
  SearchTransport* transport_;
  absl::StatusOr<SearchResult> result_ = StillSearching{};
};

}  // namespace

absl::StatusOr<std::unique_ptr<Search>> Search::Create(const SearchSpec& spec,
                                                       const Limits& limits) {
  ICE_ASSIGN_OR_RETURN(auto problem, Problem::Create(spec, *limits.memory));
  auto search = std::make_unique<DrivenSearch>(std::move(problem), limits);
  ICE_RETURN_IF_ERROR(search->Start());
  return search;
}

absl::StatusOr<int64_t> Explore(const Board& start, const Limits& limits,
                                const std::function<void(const SearchStats&)>& on_progress) {
  ICE_ASSIGN_OR_RETURN(
      const std::unique_ptr<Search> search,
      Search::Create({.goal = SearchGoal::kCount, .puzzle = {start, Board()}}, limits));
  while (true) {
    ICE_ASSIGN_OR_RETURN(const SearchResult result,
                         search->Advance(kExploreEffortPerThread * limits.threads));
    if (on_progress) on_progress(search->stats());
    if (const auto* dry = std::get_if<RanDry>(&result)) return dry->positions;
  }
}

}  // namespace ice
