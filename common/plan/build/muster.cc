#include "common/plan/build/muster.h"

#include <algorithm>
#include <array>

#include "common/plan/build/cell_sets.h"

namespace ice::build {
namespace {

constexpr int kSides = 4;
constexpr int64_t kBitsPerLineOfABareYard = 4;

// A shifted bit soon gets into a line that it cannot leave, so many short tries beat a long one.
constexpr int kMostTriesForARook = 5'000;
constexpr int kTurnsOfEachBitInATry = 100;

constexpr int64_t kMusterLooksPerEffort = 100;

Board BitsOf(const Board& position, const Yard& yard) {
  return position & CellsOf(yard.area(), position);
}

}  // namespace

Muster::Muster(Front& front, const Yard& yard, uint64_t seed)
    : front_(front), yard_(yard), random_(seed) {}

// Where most bits touch another, hauls have their props, and no bit would leave for a wall.
bool Muster::Suits(const Board& position, const Yard& yard) {
  const Board bits = BitsOf(position, yard);
  return bits.CountBits() < kBitsPerLineOfABareYard * std::min(yard.width, yard.height) &&
         2 * (bits & NeighboursOf(bits)).CountBits() < bits.CountBits();
}

Progress Muster::Advance() {
  if (!CanGainRooks()) {
    return TryForARook() || ++tries_ < kMostTriesForARook ? Progress::kGoingOn : Progress::kStuck;
  }
  const bool needs_rooks = CountRooks() < Yard::kFirstPile;
  if (needs_rooks && HasBitOnAWall()) {
    ContinueCircuit();
  } else if (const auto place = FindHighestBit(needs_rooks ? yard_.height : Yard::kFreeRows)) {
    Dislodge(*place);
  } else {
    BeginPile();
    return Progress::kDone;
  }
  return Progress::kGoingOn;
}

Effort Muster::effort() const { return looks_ / kMusterLooksPerEffort; }

Cell Muster::CornerOf(int side) const {
  side %= kSides;
  return yard_.At(side < 2 ? 0 : yard_.width - 1, side == 1 || side == 2 ? yard_.height - 1 : 0);
}

Direction Muster::DirectionOf(int side) const {
  return std::array{yard_.down, yard_.across, Opposite(yard_.down),
                    Opposite(yard_.across)}[side % kSides];
}

int Muster::CountRooks() const {
  int rooks = 0;
  for (int side = 0; side < kSides; ++side) rooks += front_.Has(CornerOf(side)) ? 1 : 0;
  return rooks;
}

// Rooks do not count.
bool Muster::HasBitOnAWall() {
  for (int side = 0; side < kSides; ++side) {
    const Cell corner = CornerOf(side);
    const Cell nearest = *front_.NearestBit(corner, DirectionOf(side));
    if (StepsBetween(corner, nearest) < StepsBetween(corner, CornerOf(side + 1))) return true;
  }
  return false;
}

// A rook that goes down a column ends against the floor, and it takes another to bring it back.
bool Muster::CanGainRooks() {
  const int rooks = CountRooks();
  return rooks > 1 || (rooks == 1 && HasBitOnAWall());
}

// Two bits that meet on a wall give a rook, and one more for it to fetch.
bool Muster::TryForARook() {
  const size_t shifts = front_.shifts();
  std::vector<Cell> bits = BitsOf(front_.board(), yard_).Bits();
  for (size_t turns = kTurnsOfEachBitInATry * bits.size(); turns > 0; --turns) {
    Cell& bit = bits[random_.Below(static_cast<int>(bits.size()))];
    if (ShiftAtRandom(bit) && CanGainRooks()) return true;
  }
  front_.Rewind(shifts);
  return false;
}

// Takes the bit to where it touches the most others, and never to fewer than it does now.
bool Muster::ShiftAtRandom(Cell& bit) {
  const Direction direction = kDirections[random_.Below(kDirections.size())];
  ++looks_;
  if (!front_.Has(Step(bit, Opposite(direction)))) return false;

  std::optional<Cell> landing;
  int most_contacts = CountContacts(bit);
  int choices = 0;
  for (Cell cell = Step(bit, direction); !front_.Has(cell); cell = Step(cell, direction)) {
    ++looks_;
    const int contacts = CountContacts(cell) - (StepsBetween(bit, cell) == 1 ? 1 : 0);
    if (contacts < most_contacts) continue;
    if (contacts > most_contacts) choices = 0;
    most_contacts = contacts;
    if (random_.Below(++choices) == 0) landing = cell;
  }
  if (landing) bit = front_.Shift(bit, *landing);
  return landing.has_value();
}

int Muster::CountContacts(Cell cell) const {
  return static_cast<int>(std::ranges::count_if(
      kDirections, [&](Direction side) { return front_.Has(Step(cell, side)); }));
}

void Muster::Shunt(Cell rook, Direction direction) {
  while (yard_.area().Contains(rook)) {
    const Cell next = *front_.NearestBit(rook, direction);
    front_.Shift(rook, Step(next, Opposite(direction)));
    rook = next;
  }
}

// A rook with another in the next corner waits, or it would stop short of that corner.
void Muster::ContinueCircuit() {
  int side = random_.Below(kSides);
  while (!front_.Has(CornerOf(side)) || front_.Has(CornerOf(side + 1))) ++side;
  Shunt(CornerOf(side), DirectionOf(side));
}

// In the yard's coordinates. Rooks do not count, and in each row the side walls come last.
std::optional<Cell> Muster::FindHighestBit(int rows) {
  const int last = yard_.width - 1;
  for (int y = 0; y < rows; ++y) {
    looks_ += yard_.width;
    for (int x = 1; x < last; ++x) {
      if (front_.Has(yard_.At(x, y))) return Cell{x, y};
    }
    for (const int x : {0, last}) {
      if (0 < y && y < yard_.height - 1 && front_.Has(yard_.At(x, y))) return Cell{x, y};
    }
  }
  return std::nullopt;
}

// Takes the highest bit one step on its way: off a side wall, up to the ceiling, and from there
// down to the floor.
void Muster::Dislodge(Cell place) {
  const Cell bit = yard_.At(place.x, place.y);
  if (place.y == 0) return Shunt(bit, yard_.down);
  if (place.x == 0 || place.x == yard_.width - 1) {
    front_.Shift(bit, yard_.At(std::clamp(place.x, 1, yard_.width - 2), place.y));
    return;
  }
  for (const Cell corner : {CornerOf(0), CornerOf(kSides - 1)}) {
    if (front_.Has(corner)) return Shunt(front_.Shift(corner, yard_.At(place.x, 0)), yard_.down);
  }
  ContinueCircuit();
}

// These shunts move the bits on the walls away from the free rows.
void Muster::BeginPile() {
  for (int first = kSides - 1; !front_.Has(yard_.At(Yard::kFirstPile - 1, 0)); --first) {
    if (!front_.Has(CornerOf(first))) continue;
    for (int side = first; side < kSides; ++side) Shunt(CornerOf(side), DirectionOf(side));
  }
}

}  // namespace ice::build
