// What to enumerate, and what comes of it.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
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

struct Job {
  Goal goal = Goal::kCount;
  Kind kind = Kind::kBlokus;
  int size = 1;
  bool no_holes = false;
};

// Slice `number`, counted from 1, of `count` consecutive slices of a job.
struct Part {
  static constexpr int kMaxCount = 1'000'000;

  int number = 1;
  int count = 1;
};

// InvalidArgument for a size or a part that is out of range.
absl::Status CheckJob(const Job& job, Part part = {});

// What some seeds grow into.
struct Harvest {
  // For Goal::kCount: the pairs of a fixed piece and a symmetry of the kind's group that leaves it
  // as it is. By Burnside's lemma, a whole job's tally is its count times the group's order.
  uint64_t tally = 0;

  // For Goal::kList: Job::size squares for each piece, shifted to touch the top and the left.
  std::vector<Square> squares = {};

  std::string worker = {};  // The address of the worker that grew them; empty for this process.

  friend bool operator==(const Harvest&, const Harvest&) = default;
};

// A harvest from another machine, whose squares are x and y, a byte each. InvalidArgument unless it
// is of the job's goal, and its pieces are whole and inside their grids.
absl::StatusOr<Harvest> ReadHarvest(const Job& job, uint64_t tally, absl::string_view squares);

// The count that a tally stands for, exactly. That of a part may end in a fraction such as ".375".
std::string FormatCount(uint64_t tally, Kind kind);

}  // namespace ice::polyomino
