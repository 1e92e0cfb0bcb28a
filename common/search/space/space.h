#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "common/board/geometry.h"
#include "common/search/space/field.h"
#include "common/search/space/key.h"
#include "common/search/space/spec.h"

namespace ice {

// Generates the neighbours of positions. Not thread-safe: each thread has its own.
//
// A forward step is a move. A backward step is the exact inverse: it takes a bit that touches a
// blocker back to each free cell on its other side. Both leave out the slides that start or stop on
// a cell that cannot change, or that the field's pruning does not list; no solution uses those.
class Stepper {
 public:
  // Gets some of the neighbours, and may overwrite them.
  using Sink = absl::FunctionRef<void(std::span<uint64_t> keys)>;

  virtual ~Stepper() = default;
  virtual void Step(Side side, KeyList keys, Sink sink) = 0;
};

// The cells on which a position differs from another, each list in reading order.
struct Difference {
  std::vector<Cell> extra;
  std::vector<Cell> missing;
};

// The positions of one field, as keys. Immutable, and so thread-safe.
class PositionSpace {
 public:
  virtual ~PositionSpace() = default;

  virtual KeyShape shape() const = 0;

  // `bits` are the changeable cells that hold a bit, in reading order.
  virtual Key Encode(std::span<const Cell> bits) const = 0;

  // Whether Encode() could have made all of these. The other methods take only such keys.
  virtual bool Holds(KeyList keys) const = 0;

  virtual void Compare(KeyView key, KeyView other, Difference& difference) const = 0;

  // A stepper must not outlive its space.
  virtual std::unique_ptr<Stepper> NewStepper() const = 0;
};

// A space keeps a reference to its field.

// One word that is a bitboard of the whole box, on which the moves of all bits are found together.
// For a box of at most kMaxGridCells.
inline constexpr int kMaxGridCells = 64;
std::unique_ptr<PositionSpace> NewGridSpace(const Field& field);

// One bit for each changeable cell. For a tabulated field.
KeyShape BitmapShape(const Field& field);
std::unique_ptr<PositionSpace> NewBitmapSpace(const Field& field);

// The numbers of the cells that hold a bit, in order. For any field.
KeyShape ListShape(const Field& field);
std::unique_ptr<PositionSpace> NewListSpace(const Field& field);

}  // namespace ice
