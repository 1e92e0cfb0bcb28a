// Which pieces to list or count.

#pragma once

#include "absl/status/status.h"
#include "common/polyomino/piece/piece.h"

namespace ice::polyomino {

enum class Kind {
  kBlokus,    // Free pieces that can be turned so that no row has a gap.
  kFree,      // Turning or mirroring a piece leaves it the same piece.
  kOneSided,  // Only turning does.
  kFixed,     // Neither does.
};

// The symmetries under which two pieces of a kind are the same.
Group GroupOf(Kind kind);

enum class Goal { kCount, kList };

struct Query {
  Goal goal = Goal::kCount;
  Kind kind = Kind::kBlokus;
  int size = 1;
  bool no_holes = false;
};

// Slice `number`, counted from 1, of `count` consecutive slices of a query.
struct Slice {
  static constexpr int kMaxCount = 1'000'000;

  int number = 1;
  int count = 1;
};

// InvalidArgument for a size or a slice that is out of range.
absl::Status CheckQuery(const Query& query, Slice slice = {});

}  // namespace ice::polyomino
