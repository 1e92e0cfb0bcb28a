#include "common/proof/check/region.h"

#include <cstdlib>
#include <utility>

#include "common/proof/check/require.h"

namespace ice::check {
namespace {

// The values that each cell of a region has been shown to take. Other cells may take both.
class CellValues {
 public:
  CellValues(Rectangle box, const Board& root) : box_(box), values_(box.width * box.height) {
    for (int y = box.y; y < box.y + box.height; ++y) {
      for (int x = box.x; x < box.x + box.width; ++x) Allow({x, y}, root.Has({x, y}));
    }
  }

  bool CanBe(Cell cell, bool full) const {
    return !box_.Contains(cell) || values_[NumberOf(cell)][full];
  }

  void Allow(Cell cell, bool full) {
    if (CanBe(cell, full)) return;
    values_[NumberOf(cell)][full] = true;
    ++count_;
  }

  int count() const { return count_; }

 private:
  int NumberOf(Cell cell) const { return (cell.y - box_.y) * box_.width + cell.x - box_.x; }

  Rectangle box_;
  std::vector<std::bitset<2>> values_;
  int count_ = 0;
};

// Makes (or takes back) each slide from one place that the values allow, and returns their stops.
Track::Places ApplySlides(const Track& track, int from, bool forward, CellValues& values) {
  Track::Places applied;
  if (!values.CanBe(track.CellAt(from), forward)) return applied;
  for (int to = from + 1; to <= track.length + 1; ++to) {
    const Cell stop = track.CellAt(to);
    if (track.stops[from][to] && values.CanBe(stop, !forward) &&
        values.CanBe(track.CellAt(to + 1), true)) {
      applied[to] = true;
      values.Allow(track.CellAt(from), !forward);
      values.Allow(stop, forward);
    }
    if (!values.CanBe(stop, false)) break;  // No slide crosses this cell.
  }
  return applied;
}

}  // namespace

int Track::PlaceOf(Cell cell) const {
  return std::abs(cell.x - before.x) + std::abs(cell.y - before.y);
}

Region::Region(Rectangle box, const Hull& hull) : box_(box) {
  Require(box.width <= Track::kMaxLength && box.height <= Track::kMaxLength,
          "the region is too large");
  for (int y = box.y; y < box.y + box.height; ++y) {
    tracks_.push_back({{box.x - 1, y}, Direction::kEast, box.width});
    tracks_.push_back({{box.x + box.width, y}, Direction::kWest, box.width});
  }
  for (int x = box.x; x < box.x + box.width; ++x) {
    tracks_.push_back({{x, box.y - 1}, Direction::kSouth, box.height});
    tracks_.push_back({{x, box.y + box.height}, Direction::kNorth, box.height});
  }
  // The hull has no gap in a line, so the nearest cells outside the region speak for the rest.
  for (Track& track : tracks_) {
    track.stops.resize(track.length + 1);
    for (int from = 0; from <= track.length; ++from) {
      for (int to = from + 1; to <= track.length + 1; ++to) {
        track.stops[from][to] = hull.Has(track.CellAt(from)) && hull.Has(track.CellAt(to + 1));
      }
    }
  }
}

size_t Region::IndexOf(Cell cell, Direction direction) const {
  const int line = IsHorizontal(direction) ? cell.y - box_.y : box_.height + cell.x - box_.x;
  return 2 * line + (direction == Direction::kWest || direction == Direction::kNorth ? 1 : 0);
}

bool Region::IsDeleted(Slide slide) const {
  if (!box_.Contains(slide.from) || !box_.Contains(slide.to)) return false;
  const Track& track = tracks_[IndexOf(slide.from, slide.direction())];
  return !track.stops[track.PlaceOf(slide.from)][track.PlaceOf(slide.to)];
}

// By induction over the moves of a solution, from either end, its cells take only these values and
// it uses only slides that were applied.
int64_t Region::ApplyClosure(const Board& root, bool forward) {
  CellValues values(box_, root);
  for (int known = 0; std::exchange(known, values.count()) != values.count();) {
    for (const Track& track : tracks_) {
      for (int from = 0; from <= track.length; ++from) ApplySlides(track, from, forward, values);
    }
  }
  int64_t deleted = 0;
  for (Track& track : tracks_) {
    for (int from = 0; from <= track.length; ++from) {
      const Track::Places applied = ApplySlides(track, from, forward, values);
      deleted += static_cast<int64_t>((track.stops[from] ^ applied).count());
      track.stops[from] = applied;
    }
  }
  return deleted;
}

}  // namespace ice::check
