// What `ice generate` makes, apart from its options and its files.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "absl/status/statusor.h"
#include "cli/generate/walk.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/proof/find/refutation.h"

namespace ice {

struct Recipe {
  Material material;
  std::optional<int64_t> moves;  // The length of the walk, if the user gave one.
  bool with_key = false;
};

// The answer key: moves that solve a puzzle, or the proof that none do.
using AnswerKey = std::variant<Moves, Refutation>;

struct Generated {
  Puzzle puzzle;
  AnswerKey key;             // Complete only if the recipe asked for it.
  std::string stats;         // For --stats, after the seed. Whole lines.
  std::string warning = {};  // For a puzzle that is not quite what was asked for.
};

// Fails only if the key would not fit in the memory.
absl::StatusOr<Generated> GenerateWalk(const Recipe& recipe, Random& random, const Limits& limits);

// Watches the limits itself. When one ends the search, the end is the farthest position found.
absl::StatusOr<Generated> GenerateHardest(const Recipe& recipe, Random& random,
                                          const Limits& limits);

absl::StatusOr<Generated> GenerateImpossible(const Recipe& recipe, Random& random,
                                             const Limits& limits);

}  // namespace ice
