// Let every cell keep all the values that it has ever had. From one position, apply each slide that
// those values allow, until no cell gains a value. By induction over its moves, a solution that
// starts there (or, backward, ends there) uses only slides that were applied.
//
// Windows miss this: each of them is content when a slide's blocker may come from elsewhere, so
// slides that only supply one another survive them all.

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "common/prove/usable_slides.h"

namespace ice {

class UsableSlides::Closure {
 public:
  Closure(const UsableSlides& slides, const Board& position, Time time)
      : slides_(slides), time_(time), applied_(slides.stops_.size()) {
    for (const Track& track : slides.tracks_) {
      const uint64_t beyond = PlaceBit(0) | PlaceBit(track.length + 1);
      Values values = {.full = beyond, .empty = beyond};
      for (int place = 1; place <= track.length; ++place) {
        (position.Has(track.CellAt(place)) ? values.full : values.empty) |= PlaceBit(place);
      }
      values_.push_back(values);
    }
  }

  // The slides that were applied, laid out like the table.
  std::vector<uint64_t> Run() && {
    for (bool busy = true; std::exchange(busy, false);) {
      for (size_t i = 0; i < values_.size(); ++i) {
        if (!std::exchange(values_[i].changed, false)) continue;
        ApplyTrack(slides_.tracks_[i], values_[i]);
        busy = true;
      }
    }
    return std::move(applied_);
  }

 private:
  // The places of a track that can hold a bit, and those that can be empty.
  struct Values {
    uint64_t full = 0;
    uint64_t empty = 0;
    bool changed = true;
  };

  void ApplyTrack(const Track& track, const Values& values) {
    const bool forward = time_ == Time::kForward;
    for (int from = 0; from <= track.length; ++from) {
      if (((forward ? values.full : values.empty) & PlaceBit(from)) == 0) continue;
      const uint64_t walls = ~values.empty & PlacesAfter(from);
      const uint64_t wall = walls & -walls;
      const uint64_t in_range = forward ? wall - 1 : (wall | (wall - 1)) & values.full;
      const uint64_t blocked = values.full >> 1 | PlaceBit(track.length + 1);
      const uint64_t stops = slides_.stops_[track.entry + from] & in_range & blocked;
      if (stops == 0) continue;
      applied_[track.entry + from] = stops;
      Allow(&Values::full, track, (forward ? stops : PlaceBit(from)) & ~values.full);
      Allow(&Values::empty, track, (forward ? PlaceBit(from) : stops) & ~values.empty);
    }
  }

  void Allow(uint64_t Values::* value, const Track& track, uint64_t places) {
    for (; places != 0; places &= places - 1) {
      const Cell cell = track.CellAt(std::countr_zero(places));
      for (const Direction direction : kDirections) {
        const size_t i = slides_.TrackThrough(cell, direction);
        values_[i].*value |= PlaceBit(slides_.tracks_[i].PlaceOf(cell));
        values_[i].changed = true;
      }
    }
  }

  const UsableSlides& slides_;
  const Time time_;
  std::vector<Values> values_;  // For each track.
  std::vector<uint64_t> applied_;
};

bool UsableSlides::DeleteUnreachable(const Board& position, Time time) {
  const std::vector<uint64_t> before = std::exchange(stops_, Closure(*this, position, time).Run());
  return stops_ != before;
}

}  // namespace ice
