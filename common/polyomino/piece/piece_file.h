// Files of pieces in the assignment's encoding: on each line, n * n digits of which n are 1.
//
// Each reader goes through its input once and keeps no line. Blank lines, blanks around a line, the
// kind of line end and a byte order mark change nothing. A file that is no plain text in a single
// encoding is an InvalidArgument, because any count of its lines would mislead.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/input.h"
#include "common/base/limits.h"
#include "common/polyomino/piece/piece.h"
#include "common/polyomino/piece/query.h"

namespace ice::polyomino {

struct Validity {
  uint64_t valid = 0;
  uint64_t invalid = 0;

  friend bool operator==(const Validity&, const Validity&) = default;
};

// Hears why a line, counted from 1, does not count.
using Complaint = std::function<void(uint64_t line, absl::string_view reason)>;

// Stage 2. A valid line is a connected piece of 4 to 10 squares with no gap in a row.
absl::StatusOr<Validity> Validate(Input& input, const Complaint& complain = nullptr);

// Stage 3: the number of pieces that differ however they are shifted, turned and mirrored. Takes
// any connected piece of up to kMaxSize squares; another line is an InvalidArgument that names it.
// ResourceExhausted when the machine has too little memory for a PieceSet of them.
// `complain` hears of each line that repeats a piece, and which line had it first.
absl::StatusOr<uint64_t> CountDistinct(Input& input, const Complaint& complain = nullptr);

// The pieces of a file, each with the line that had it first. Pieces that a symmetry of the group
// turns into each other are the same. Costs about 100 bytes for each.
class PieceSet {
 public:
  // Without a budget it may use what the machine has free.
  explicit PieceSet(Group group, MemoryBudget* memory = nullptr);

  uint64_t size() const { return first_lines_.size(); }
  bool Contains(const Piece& piece) const;

  // Returns the first line that had the piece, which is `line` if it is new. ResourceExhausted when
  // there is no memory for more.
  absl::StatusOr<uint64_t> Add(const Piece& piece, uint64_t line);

 private:
  absl::Status MakeRoom();

  Group group_;
  std::optional<MemoryClaim> claim_;
  absl::flat_hash_map<std::string, uint64_t> first_lines_;
};

struct FaultyLines {
  uint64_t count = 0;
  uint64_t first = 0;  // Its number, from 1.
  std::string why_first = {};
};

struct PieceList {
  PieceSet pieces;
  FaultyLines invalid = {};
  FaultyLines repeated = {};
};

// Reads what is meant as stage 4's output. A valid line is a connected piece of `size` squares that
// touches the top and the left, and for Kind::kBlokus has no gap in a row.
absl::StatusOr<PieceList> ReadList(Input& input, int size, Kind kind, const Limits& limits = {});

}  // namespace ice::polyomino
