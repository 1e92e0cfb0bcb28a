#include "common/polyomino/list/growth.h"

#include <algorithm>

namespace ice::polyomino {
namespace {

Cell Offset(std::pair<int, int> vector) { return vector.first * kRight + vector.second * kDown; }

int OrderOf(Symmetry symmetry) {
  if (symmetry == kIdentity) return 1;
  return symmetry == kQuarterTurn ? 4 : 2;
}

// A piece that a turn maps to itself covers the centre or rings it, so it meets the ray to the
// right of the centre. A ring that first meets it r cells out has at least 4r squares.
void AddTurnFamilies(Family family, int size, std::vector<Family>& families) {
  const bool centre_is_a_cell = family.shift == 0;
  family.first = centre_is_a_cell ? 0 : 1;
  for (family.root = family.first; family.root <= family.first + size / 4; ++family.root) {
    const int unmatched_squares = family.root == 0 ? 1 : 0;
    if (size % OrderOf(family.symmetry) == unmatched_squares) families.push_back(family);
  }
}

}  // namespace

std::vector<Family> FamiliesOf(const Query& query) {
  std::vector<Family> families = {Family{}};
  if (query.goal == Goal::kList || query.kind == Kind::kFixed) return families;

  // The centre of a turn is that of a cell, of an edge or of a corner.
  for (const Family& turn : {
           Family{.symmetry = kHalfTurn},
           Family{.symmetry = kHalfTurn, .shift = kRight, .copies = 2},
           Family{.symmetry = kHalfTurn, .shift = kRight + kDown},
           Family{.symmetry = kQuarterTurn, .copies = 2},
           Family{.symmetry = kQuarterTurn, .shift = kRight, .copies = 2},
       }) {
    AddTurnFamilies(turn, query.size, families);
  }
  if (query.kind == Kind::kOneSided) return families;

  // A mirror runs through a row, between two rows or along a diagonal, and the piece touches it.
  families.push_back({.symmetry = kMirrorY, .copies = 2});
  if (query.size % 2 == 0) families.push_back({.symmetry = kMirrorY, .shift = kDown, .copies = 2});
  families.push_back({.symmetry = kDiagonal, .step = kRight + kDown, .copies = 2});
  return families;
}

Growth::Growth(const Family& family, int size)
    : image_of_zero_(kOrigin + family.shift -
                     Offset(family.symmetry(SquareAt(kOrigin).x, SquareAt(kOrigin).y))),
      image_of_right_(Offset(family.symmetry(1, 0))),
      image_of_down_(Offset(family.symmetry(0, 1))),
      order_(OrderOf(family.symmetry)),
      remaining_(size) {
  if (order_ == 1) ForEachCellBeforeOrigin([&](Cell cell) { states_[cell] = State::kSeen; });
  for (int i = family.first; i <= family.root; ++i) {
    SetWithImages(kOrigin + i * family.step, State::kSeen);
  }
  queue_[end_++] = kOrigin + family.root * family.step;
}

Cell Growth::Image(Cell cell) const {
  const Square square = SquareAt(cell);
  return image_of_zero_ + square.x * image_of_right_ + square.y * image_of_down_;
}

void Growth::SetWithImages(Cell cell, State state) {
  states_[cell] = state;
  for (int i = 1; i < order_; ++i) {
    cell = Image(cell);
    states_[cell] = state;
  }
}

Piece Growth::ToPiece() const {
  std::array<Square, size_t{4} * kMaxSize> squares;
  size_t count = 0;
  for (Cell cell : taken()) {
    for (int i = 0; i < order_; ++i, cell = Image(cell)) squares[count++] = SquareAt(cell);
  }
  return Piece(std::span(squares).first(count));
}

// The taken cells are connected, so they join their images once they meet one of them. That also
// holds for the image two quarter turns away: the pair then rings the centre, and must cross the
// other pair, which rings it at the same distances.
Growth::Mark Growth::Take() {
  const Cell cell = queue_[next_++];
  const Mark mark = {next_, end_, remaining_, joined_};
  taken_[taken_count_++] = cell;
  states_[cell] = State::kTaken;
  --remaining_;
  joined_ |= Image(cell) == cell;
  for (Cell image = Image(cell); image != cell; image = Image(image)) {
    --remaining_;
    for (const Cell side : kSides) joined_ |= states_[image + side] == State::kTaken;
  }
  if (remaining_ <= 0) return mark;
  for (const Cell side : kSides) {
    if (states_[cell + side] != State::kFresh) continue;
    SetWithImages(cell + side, State::kSeen);
    queue_[end_++] = cell + side;
  }
  return mark;
}

void Growth::Undo(const Mark& mark) {
  while (end_ > mark.end) SetWithImages(queue_[--end_], State::kFresh);
  states_[taken_[--taken_count_]] = State::kSeen;
  next_ = mark.next;
  remaining_ = mark.remaining;
  joined_ = mark.joined;
}

}  // namespace ice::polyomino
