#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/search/driver/search.h"
#include "common/search/host/round.h"
#include "common/search/host/transport.h"
#include "common/search/space/problem.h"

namespace ice {

// Decides what each round expands, and what the hosts' reports prove. It holds no positions, and
// does not know where the hosts are. Not thread-safe.
class RoundDriver {
 public:
  // Both must outlive the driver. The hosts hold just the problem's roots.
  RoundDriver(const Problem& problem, const Limits& limits) : problem_(problem), limits_(limits) {}

  // Runs one round of at most about `effort`.
  absl::StatusOr<SearchResult> RunRound(SearchTransport& transport, Effort effort);

  // Brings the sizes in stats() up to date, with a round that expands nothing.
  absl::Status TakeCensus(SearchTransport& transport);

  // From now on rounds cross a network.
  void WidenRounds() { remote_ = true; }

  // Whether a search for the fewest moves has expanded only part of a level.
  bool mid_level() const { return mid_level_; }

  const SearchStats& stats() const { return stats_; }

 private:
  void ChooseSide();
  int64_t ChooseSlice(int hosts, Effort effort) const;

  // Runs a round, and returns the sum of the reports with the earliest meeting.
  absl::StatusOr<HostReport> Play(SearchTransport& transport, int64_t slice);

  const Problem& problem_;
  const Limits& limits_;
  Side side_ = Side::kForward;
  Stamp stamp_ = 0;
  bool mid_level_ = false;
  bool remote_ = false;
  SearchStats stats_ = {.frontier = {1, 1}};
};

}  // namespace ice
