#include "common/search/space/problem.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/base/too_big.h"
#include "common/search/store/pages.h"

namespace ice {
namespace {

// The changeable cells, the walls, and a temporary.
constexpr size_t kFieldBoards = 3;

// Upper bounds for the tables of the space and the dead ends.
constexpr size_t kTableBytesPerCell = 16;
constexpr size_t kSlideBytesPerCell = 32;
constexpr size_t kBytesPerWindow = 160;

// Keeps a key well inside a message.
constexpr size_t kMaxKeyWords = 2048;

// A puzzle is declined when the neighbours of one position might take more words than this, because
// an expansion cannot be paused. The limit is lower where other engines want their turn.
constexpr int64_t MaxStepWords(SearchGoal goal) {
  return int64_t{1} << (goal == SearchGoal::kAnyMoves ? 21 : 24);
}

enum class Layout : uint8_t { kGrid, kBitmap, kList };

// The fewest words; among equals, the quickest steps.
Layout ChooseLayout(const Field& field) {
  if (field.area() <= kMaxGridCells) return Layout::kGrid;
  const bool bitmap = field.tabulated() && BitmapShape(field).words <= ListShape(field).words;
  return bitmap ? Layout::kBitmap : Layout::kList;
}

// A free cell is at the far end of at most one slide in each direction. A bit has one move in each
// direction, and goes back along its row and its column.
int64_t MostNeighbours(const Field& field, SearchGoal goal) {
  const int64_t directions = kDirections.size();
  const int64_t per_bit =
      goal == SearchGoal::kCount ? directions : int64_t{field.box.width} + field.box.height;
  return std::min(directions * (field.cells - field.bits), per_bit * field.bits);
}

// Rough figures from the profile. Only their sum over many steps matters, to within a factor of
// two.
Problem::Nanoseconds CostsOf(const Field& field, Layout layout, KeyShape shape, SearchGoal goal) {
  Problem::Nanoseconds costs = {.per_expansion = 40, .per_successor = 18};
  if (layout != Layout::kGrid) {
    const int line_words = (field.walls.width() + field.walls.height()) / Board::kWordBits;
    costs.per_expansion += field.bits * (25 + line_words);
    costs.per_successor += 10 * static_cast<int64_t>(shape.words);
  }
  if (field.pruning != nullptr) costs.per_expansion += 10 * std::ssize(field.pruning->windows);
  if (goal != SearchGoal::kCount) costs.per_successor += 25;
  if (goal == SearchGoal::kAnyMoves) {
    costs.per_successor += 40 + field.bits * (layout == Layout::kList ? 10 : 4);
  }
  return costs;
}

size_t TableBytes(const Field& field, Layout layout) {
  if (field.pruning == nullptr) {
    return layout == Layout::kBitmap ? field.area() * kTableBytesPerCell : 0;
  }
  return field.area() * (kTableBytesPerCell + (field.pruning->slides ? kSlideBytesPerCell : 0)) +
         field.pruning->windows.size() * kBytesPerWindow;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Problem>> Problem::Create(const SearchSpec& spec,
                                                               MemoryBudget& memory) {
  ICE_RETURN_IF_ERROR(CheckSpec(spec));
  MemoryClaim claim(memory);
  if (!claim.Grow(kFieldBoards * spec.puzzle.start.bytes())) return SearchOutOfMemory();
  auto problem = std::make_shared<Problem>(spec, std::move(claim));
  ICE_RETURN_IF_ERROR(problem->Build(spec.puzzle));
  return problem;
}

Problem::Problem(const SearchSpec& spec, MemoryClaim claim)
    : goal_(spec.goal), claim_(std::move(claim)), field_(spec) {}

absl::Status Problem::Build(const Puzzle& puzzle) {
  const Layout layout = ChooseLayout(field_);
  const size_t words = (layout == Layout::kList ? ListShape(field_) : BitmapShape(field_)).words;
  if (words > kMaxKeyWords ||
      MostNeighbours(field_, goal_) * static_cast<int64_t>(words) > MaxStepWords(goal_)) {
    return TooBigError(
        absl::StrFormat("%d bits on %d cells are too many to search", field_.bits, field_.cells));
  }
  if (!claim_.Grow(TableBytes(field_, layout))) return SearchOutOfMemory();

  space_ = layout == Layout::kGrid     ? NewGridSpace(field_)
           : layout == Layout::kBitmap ? NewBitmapSpace(field_)
                                       : NewListSpace(field_);
  shape_ = space_->shape();
  costs_ = CostsOf(field_, layout, shape_, goal_);
  dead_ends_.emplace(field_, puzzle.start);
  roots_.forward = Encode(puzzle.start);
  if (goal_ != SearchGoal::kCount && field_.Admits(puzzle.end))
    roots_.backward = Encode(puzzle.end);
  return absl::OkStatus();
}

Key Problem::Encode(const Board& board) const {
  return space_->Encode((board & field_.changeable).Bits());
}

size_t Problem::stepper_bytes() const {
  if (ChooseLayout(field_) == Layout::kGrid) return 0;
  const Board& walls = field_.walls;
  const size_t transposed_words =
      static_cast<size_t>(walls.width()) * (walls.height() / Board::kWordBits + 1);
  return walls.bytes() + transposed_words * sizeof(uint64_t) + field_.bits * sizeof(Cell);
}

}  // namespace ice
