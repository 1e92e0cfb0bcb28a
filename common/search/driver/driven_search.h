#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/time/time.h"
#include "common/search/driver/driver.h"
#include "common/search/driver/search.h"
#include "common/search/driver/snapshot.h"
#include "common/search/host/transport.h"
#include "common/search/space/problem.h"

namespace ice {

// A search that begins on one host in this process, and can be handed over to any number of others.
// The same driver runs its rounds before and after, and the same shards carry its positions to a
// host or to a snapshot. Any error is final, as those of Advance() are.
class DrivenSearch final : public Search {
 public:
  // A snapshot's positions are not read until it is known where they are to go.
  static absl::StatusOr<std::unique_ptr<DrivenSearch>> Create(SearchSpec spec, const Limits& limits,
                                                              const SearchStorage& storage = {});

  absl::StatusOr<SearchResult> Advance(Effort effort) override;
  void SaveIfInterrupted() override;
  void SetThreads(int threads) override { round_limits_.threads = threads; }
  absl::Status ForEachPosition(Side side, PositionVisitor visit) override;
  std::shared_ptr<const Pruning> pruning() const override { return spec_.pruning; }
  bool WorthRestartingWith(const Pruning* pruning) const override;
  const SearchStats& stats() const override { return driver_.state().stats; }

  // What other hosts must be created from.
  const SearchSpec& spec() const { return spec_; }

  bool ended() const { return !searching(); }
  bool resumes() const { return !unread_head_.empty(); }
  std::span<const HostReport> reports() const { return driver_.reports(); }

  // When counting: a position at the last depth of stats(), as it differs from the start.
  Difference Farthest() const;

  // A mask for a map of about this many hosts, from the frontiers as they are now.
  absl::StatusOr<Key> MaskFor(int hosts);
  KeyShape shape() const { return problem_->shape(); }

  // Moves every position to the empty hosts behind `transport`, checks that all arrived, and frees
  // the local host. At most once, and at any time. `transport` must outlive all other calls. A
  // round is never bigger than one Advance(), so from then on give each call an effort of 100,000
  // or more for each remote thread.
  absl::Status HandOver(SearchTransport& transport, const PartitionMap& map);

  // After the hand-over: moves partitions between the hosts, of which there may now be more.
  absl::Status Rearrange(const PartitionMap& map);

  // Takes a snapshot now. Does nothing without a store, or with nothing to save.
  absl::Status Save();

 private:
  DrivenSearch(SearchSpec spec, std::shared_ptr<const Problem> problem, SnapshotHead head,
               const Limits& limits, SearchStorage storage);

  bool searching() const {
    return result_.ok() && std::holds_alternative<StillSearching>(*result_);
  }

  absl::Status Start();
  absl::Status StartLocalHost();
  absl::StatusOr<SearchResult> RunRound(Effort effort);
  absl::Status FillHosts(SearchTransport& transport, const PartitionMap& map);
  absl::Status TakeSample();
  absl::Status TakeSnapshot();

  // Keeps the first error as the result, and returns that.
  absl::Status Record(const absl::Status& status);

  const SearchSpec spec_;
  const std::shared_ptr<const Problem> problem_;
  const SearchStorage storage_;
  const Limits limits_;
  Limits round_limits_;  // With a store they never cut a round short, as it could not be saved.
  RoundDriver driver_;
  BySide<Key> frontier_sample_;
  std::string unread_head_;  // Of the snapshot to resume, until its shards are in.
  absl::Time next_snapshot_ = absl::InfiniteFuture();
  std::unique_ptr<SearchTransport> local_;
  SearchTransport* transport_ = nullptr;
  absl::StatusOr<SearchResult> result_ = StillSearching{};
};

}  // namespace ice
