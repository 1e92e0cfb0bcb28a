#include "common/proof/find/usable_slides.h"

#include <algorithm>
#include <array>
#include <bit>

namespace ice {

UsableSlides::UsableSlides(const Board& hull, Rectangle region)
    : width_(region.width), height_(region.height) {
  const auto add_track = [&](Direction direction, Cell first, int length) {
    const Track track = {direction, first, length, static_cast<uint32_t>(stops_.size())};
    // The hull has no gap in a line, so the nearest cell beyond the region speaks for the rest.
    const auto in_hull = [&](int place) {
      const Cell cell = {region.x + track.CellAt(place).x, region.y + track.CellAt(place).y};
      return hull.Contains(cell) && hull.Has(cell);
    };
    uint64_t stops = 0;
    for (int to = 1; to <= length + 1; ++to) stops |= in_hull(to + 1) ? PlaceBit(to) : 0;
    for (int from = 0; from <= length; ++from) {
      stops_.push_back(in_hull(from) ? stops & PlacesAfter(from) : 0);
    }
    tracks_.push_back(track);
  };
  for (int y = 0; y < height_; ++y) {
    add_track(Direction::kEast, {0, y}, width_);
    add_track(Direction::kWest, {width_ - 1, y}, width_);
  }
  for (int x = 0; x < width_; ++x) {
    add_track(Direction::kSouth, {x, 0}, height_);
    add_track(Direction::kNorth, {x, height_ - 1}, height_);
  }
}

size_t UsableSlides::TrackThrough(Cell cell, Direction direction) const {
  const int line = IsHorizontal(direction) ? cell.y : height_ + cell.x;
  const bool backward = direction == Direction::kWest || direction == Direction::kNorth;
  return 2 * line + (backward ? 1 : 0);
}

void UsableSlides::Project(std::span<const Cell> window, Projection& projection) const {
  projection.steps.clear();
  projection.bundles.clear();
  std::array<Pattern, kMaxSide> rows = {};
  std::array<Pattern, kMaxSide> columns = {};
  for (size_t i = 0; i < window.size(); ++i) {
    rows[window[i].y] |= Pattern{1} << i;
    columns[window[i].x] |= Pattern{1} << i;
  }
  for (const Direction direction : kDirections) {
    for (int i = 0; i < std::ssize(window); ++i) {
      const Pattern on_track = IsHorizontal(direction) ? rows[window[i].y] : columns[window[i].x];
      if (std::countr_zero(on_track) != i) continue;
      ProjectTrack(tracks_[TrackThrough(window[i], direction)], window, on_track, projection);
    }
  }
}

// The window's cells cut the track into stretches. It cannot see from where in a stretch a slide
// starts, nor where in one it stops, unless that is just before a cell of its own.
void UsableSlides::ProjectTrack(const Track& track, std::span<const Cell> window, Pattern on_track,
                                Projection& projection) const {
  std::array<Pattern, kMaxSide + 4> before;  // The window's cells before each place.
  std::fill_n(before.begin(), track.length + 4, 0);
  uint64_t places = 0;
  for (; on_track != 0; on_track &= on_track - 1) {
    const int place = track.PlaceOf(window[std::countr_zero(on_track)]);
    places |= PlaceBit(place);
    before[place + 1] = on_track & -on_track;
  }
  for (int place = 1; place < track.length + 4; ++place) before[place] |= before[place - 1];
  const auto at = [&](int place) { return before[place + 1] ^ before[place]; };

  const uint64_t start_cuts = places | places << 1 | PlaceBit(track.length + 1);
  const uint64_t stop_cuts = places | places << 1 | places >> 1;
  for (int from = 0, next = 0; from <= track.length; from = next) {
    next = std::countr_zero(start_cuts & PlacesAfter(from));
    uint64_t stops = 0;
    for (int place = from; place < next; ++place) stops |= stops_[track.entry + place];
    while (stops != 0) {
      const int to = std::countr_zero(stops);
      const Bundle bundle = {track.entry + from, track.entry + next - 1,
                             PlacesUntilCut(to, stop_cuts)};
      stops &= ~bundle.stops;
      const Pattern tested = before[to + 2] ^ before[from];
      if (tested == 0) continue;
      projection.steps.push_back({tested, at(from) | at(to + 1), at(from) | at(to)});
      projection.bundles.push_back(bundle);
    }
  }
}

int64_t UsableSlides::Count(const Deletions& deletions) {
  int64_t count = 0;
  for (const Stops stops : deletions) count += std::popcount(stops.places);
  return count;
}

void UsableSlides::Delete(Bundle bundle, Deletions& deleted) {
  for (uint32_t i = bundle.first_entry; i <= bundle.last_entry; ++i) {
    if ((stops_[i] & bundle.stops) != 0) deleted.push_back({i, stops_[i] & bundle.stops});
    stops_[i] &= ~bundle.stops;
  }
}

std::vector<int> UsableSlides::CountLostWays() const {
  std::vector<int> lost(width_ * height_);
  for (const Track& track : tracks_) {
    uint64_t stops = stops_[track.entry];
    for (int place = 1; place <= track.length; ++place) {
      const Cell cell = track.CellAt(place);
      const uint64_t leaving = stops_[track.entry + place];
      lost[cell.y * width_ + cell.x] += (leaving == 0) + ((stops & PlaceBit(place)) == 0);
      stops |= leaving;
    }
  }
  return lost;
}

std::vector<Slide> UsableSlides::List() const {
  std::vector<Slide> slides;
  for (const Track& track : tracks_) {
    for (int from = 1; from <= track.length; ++from) {
      for (uint64_t stops = stops_[track.entry + from]; stops != 0; stops &= stops - 1) {
        slides.push_back({track.CellAt(from), track.CellAt(std::countr_zero(stops))});
      }
    }
  }
  std::ranges::sort(slides);
  return slides;
}

}  // namespace ice
