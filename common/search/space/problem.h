#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/search/space/dead_ends.h"
#include "common/search/space/field.h"
#include "common/search/space/key.h"
#include "common/search/space/space.h"
#include "common/search/space/spec.h"

namespace ice {

// A spec, compiled: the key layout, the tables and the two roots. Equal specs give equal problems.
// Immutable, and shared by a process's driver and host.
class Problem {
 public:
  struct Nanoseconds {
    int64_t per_expansion = 0;
    int64_t per_successor = 0;
  };

  // InvalidArgument for a malformed spec. ResourceExhausted when it is too big, or for `memory`.
  static absl::StatusOr<std::shared_ptr<const Problem>> Create(const SearchSpec& spec,
                                                               MemoryBudget& memory);

  // For Create() only.
  Problem(const SearchSpec& spec, MemoryClaim claim);

  SearchGoal goal() const { return goal_; }
  const Field& field() const { return field_; }
  const PositionSpace& space() const { return *space_; }
  const DeadEnds& dead_ends() const { return *dead_ends_; }
  KeyShape shape() const { return shape_; }

  // The backward root is empty when the goal is to count, or the end is no position of the field.
  KeyView root(Side side) const { return roots_[side]; }

  // About what a stepper allocates.
  size_t stepper_bytes() const;

  // About how long this much work takes one thread.
  int64_t NanosecondsFor(int64_t expanded, int64_t generated) const {
    return expanded * costs_.per_expansion + generated * costs_.per_successor;
  }

  // The same for one more expansion, judging by those so far. Positive.
  int64_t NanosecondsPerExpansion(int64_t expanded, int64_t generated) const {
    return NanosecondsFor(expanded + 1, generated + field_.bits) / (expanded + 1) + 1;
  }

 private:
  absl::Status Build(const Puzzle& puzzle);
  Key Encode(const Board& board) const;

  const SearchGoal goal_;
  MemoryClaim claim_;
  const Field field_;
  KeyShape shape_;
  Nanoseconds costs_;
  std::unique_ptr<PositionSpace> space_;
  std::optional<DeadEnds> dead_ends_;
  BySide<Key> roots_;
};

}  // namespace ice
