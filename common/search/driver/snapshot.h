// The head of a snapshot: all that is needed, besides the positions, to carry a search on. Its
// bytes are specified in docs/internals/checkpoint-format.md.

#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/search/driver/driver.h"
#include "common/search/space/spec.h"

namespace ice {

// Equal for two searches just when their goals and boards are.
std::string SnapshotName(SearchGoal goal, const Puzzle& puzzle);

struct SnapshotHead {
  std::shared_ptr<const Pruning> pruning;  // It decides how keys are laid out. May be null.
  DriverState state;
  BySide<Key> frontier_sample;
};

std::string FormatHead(const SearchSpec& spec, const SnapshotHead& head);

// InvalidArgument unless it is a head for the spec's goal and boards. The pruning and the keys are
// still to be checked, by making the problem.
absl::StatusOr<SnapshotHead> ParseHead(const SearchSpec& spec, absl::string_view bytes);

absl::Status DamagedSnapshot();

}  // namespace ice
