#pragma once

#include <memory>
#include <variant>

#include "absl/status/statusor.h"
#include "common/job/request.h"
#include "common/search/driver/checkpoint_store.h"

namespace ice {

// The checkpoint of a request to solve or to explore. Fails as Checkpoint::Open() does.
inline absl::StatusOr<std::unique_ptr<CheckpointStore>> OpenCheckpoint(
    const CheckpointSettings& settings, const JobRequest& request) {
  if (const auto* explore = std::get_if<ExploreRequest>(&request)) {
    return CheckpointStore::Open(settings, SearchGoal::kCount, {explore->start, Board()});
  }
  const auto* solve = std::get_if<SolveRequest>(&request);
  if (solve == nullptr) return absl::InternalError("this job has no search to save");
  return CheckpointStore::Open(
      settings, solve->shortest ? SearchGoal::kFewestMoves : SearchGoal::kAnyMoves, solve->puzzle);
}

}  // namespace ice
