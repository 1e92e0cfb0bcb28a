// Which pieces to list or count.

#pragma once

#include <cstdint>
#include <optional>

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

// The most squares in a table's pieces, unless holes matter. A boundary of the transfer matrix then
// fits 32 slots, and a count 128 bits.
inline constexpr int kMaxCountedSize = 60;

// Every count is a sum of *terms*. Term c, for a SymmetryClass, is the number of fixed pieces that
// GroupOf(c) maps to themselves. The last is the number of blokus pieces.
inline constexpr int kBlokusTerm = kSymmetryClasses;
inline constexpr int kTerms = kBlokusTerm + 1;

// Checkpoints store these numbers, and those of Kind.
enum class Goal {
  kList = 1,   // The pieces of one kind and size.
  kTable = 2,  // Some terms for a range of sizes, each counted by its quickest method.
};

struct Query {
  Goal goal = Goal::kList;
  Kind kind = Kind::kBlokus;  // Not for a table.
  int size = 1;               // For a table, the largest.
  bool no_holes = false;

  // For a list of free pieces: only those of this class.
  std::optional<SymmetryClass> symmetry = {};

  // For a table.
  int smallest = 1;
  uint32_t terms = 0;  // Bit t is term t.

  bool HasTerm(int term) const { return (terms >> term & 1) != 0; }
};

// Slice `number`, counted from 1, of `count` consecutive slices of a query.
struct Slice {
  static constexpr int kMaxCount = 1'000'000;

  int number = 1;
  int count = 1;
};

// InvalidArgument for a size or a slice that is out of range, and for fields that do not fit.
absl::Status CheckQuery(const Query& query, Slice slice = {});

}  // namespace ice::polyomino
