#include "common/polyomino/list/growth.h"

#include <algorithm>
#include <bit>

namespace ice::polyomino {
namespace {

Cell Offset(std::pair<int, int> vector) { return vector.first * kRight + vector.second * kDown; }

constexpr int PlaceOf(Symmetry symmetry) {
  return static_cast<int>(std::ranges::find(kAllSymmetries, symmetry) - kAllSymmetries.begin());
}

// For each set of symmetries, a bit for each, the order of the group that they generate: the number
// of images that they give a point that is on no mirror.
constexpr auto kGeneratedOrder = [] {
  std::array<uint8_t, 1 << kAllSymmetries.size()> orders = {};
  for (size_t set = 0; set < orders.size(); ++set) {
    std::array<std::pair<int, int>, kAllSymmetries.size()> images = {{{1, 2}}};
    uint8_t found = 1;
    for (int next = 0; next < found; ++next) {
      for (size_t rest = set; rest != 0; rest &= rest - 1) {
        const auto image =
            kAllSymmetries[std::countr_zero(rest)](images[next].first, images[next].second);
        int place = 0;
        while (place < found && images[place] != image) ++place;
        if (place == found) images[found++] = image;
      }
    }
    orders[set] = found;
  }
  return orders;
}();

// A piece that a turn maps to itself covers the centre or rings it, so it meets the ray to the
// right of the centre. A ring that first meets it r cells out has at least 4r squares.
void AddTurnFamilies(Family family, int size, std::vector<Family>& families) {
  const int turns = std::ranges::count(family.group, kQuarterTurn) > 0 ? 4 : 2;
  family.first = family.centre.first;
  for (family.root = family.first; family.root <= family.first + size / 4; ++family.root) {
    const int unmatched_squares = family.root == 0 ? 1 : 0;
    if (size % turns == unmatched_squares) families.push_back(family);
  }
}

}  // namespace

std::vector<Family> FamiliesOf(SymmetryClass symmetry, int size) {
  const Group group = GroupOf(symmetry);
  std::vector<Family> families;
  if (symmetry == SymmetryClass::kNone) {
    families.emplace_back();
  } else if (symmetry == SymmetryClass::kAxis) {
    // The mirror runs through a row or between two, and the piece touches it.
    families.push_back({group});
    if (size % 2 == 0) families.push_back({group, {0, 1}});
  } else if (symmetry == SymmetryClass::kDiagonal) {
    families.push_back({.group = group, .step = kRight + kDown});
  } else {
    // The centre is that of a cell, of an edge or of a corner.
    AddTurnFamilies({group}, size, families);
    if (std::ranges::none_of(group, &Symmetry::transpose)) {
      AddTurnFamilies({.group = group, .centre = {1, 0}, .copies = 2}, size, families);
    }
    AddTurnFamilies({group, {1, 1}}, size, families);
  }
  return families;
}

Growth::Growth(const Family& family, int size)
    : order_(static_cast<int>(family.group.size())), remaining_(size) {
  for (int i = 1; i < order_; ++i) {
    const Symmetry symmetry = family.group[i];
    const auto [x, y] = family.centre;
    const Cell shift = (Offset(family.centre) - Offset(symmetry(x, y))) / 2;
    motions_[i - 1] = {kOrigin + shift - Offset(symmetry(SquareAt(kOrigin).x, SquareAt(kOrigin).y)),
                       Offset(symmetry(1, 0)), Offset(symmetry(0, 1)),
                       static_cast<uint8_t>(1 << PlaceOf(symmetry))};
  }
  if (order_ == 1) ForEachCellBeforeOrigin([&](Cell cell) { states_[cell] = State::kSeen; });
  for (int i = family.first; i <= family.root; ++i) {
    SetWithImages(kOrigin + i * family.step, State::kSeen);
  }
  queue_[end_++] = kOrigin + family.root * family.step;
}

void Growth::SetWithImages(Cell cell, State state) {
  states_[cell] = state;
  for (const Motion& motion : motions()) states_[motion(cell)] = state;
}

// The taken cells are connected. So are all their images just if the motions by which an image
// touches them generate the group.
bool Growth::joined() const { return kGeneratedOrder[meetings_] == order_; }

Piece Growth::ToPiece() const {
  std::array<Square, kAllSymmetries.size() * kMaxSize> squares;
  size_t count = 0;
  for (const Cell cell : taken()) {
    squares[count++] = SquareAt(cell);
    for (const Motion& motion : motions()) squares[count++] = SquareAt(motion(cell));
  }
  return Piece(std::span(squares).first(count));
}

Growth::Change Growth::Take() {
  const Cell cell = queue_[next_++];
  const Change change = {next_, end_, remaining_, meetings_};
  taken_[taken_count_++] = cell;
  states_[cell] = State::kTaken;
  unsigned keeping_it = 1;
  for (const Motion& motion : motions()) {
    const Cell image = motion(cell);
    bool meets = image == cell;
    keeping_it += static_cast<unsigned>(meets);
    for (const Cell side : kSides) meets |= states_[image + side] == State::kTaken;
    meetings_ |= meets ? motion.bit : 0;
  }
  remaining_ -= order_ >> std::countr_zero(keeping_it);
  if (remaining_ <= 0) return change;
  for (const Cell side : kSides) {
    if (states_[cell + side] != State::kFresh) continue;
    SetWithImages(cell + side, State::kSeen);
    queue_[end_++] = cell + side;
  }
  return change;
}

void Growth::Undo(const Change& change) {
  while (end_ > change.end) SetWithImages(queue_[--end_], State::kFresh);
  states_[taken_[--taken_count_]] = State::kSeen;
  next_ = change.next;
  remaining_ = change.remaining;
  meetings_ = change.meetings;
}

}  // namespace ice::polyomino
