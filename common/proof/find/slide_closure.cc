// Let every cell keep all the values that it has ever had. From one position, apply each slide that
// those values allow, until no cell gains a value. By induction over its moves, a solution that
// starts there (or, backward, ends there) uses only slides that were applied.
//
// Windows miss this: each of them is content when a slide's blocker may come from elsewhere, so
// slides that only supply one another survive them all.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "common/proof/find/usable_slides.h"

namespace ice {

class UsableSlides::Closure {
 public:
  Closure(const UsableSlides& slides, const Board& position, Way way)
      : slides_(slides), way_(way), applied_(slides.stops_.size()) {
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
  std::vector<uint64_t> Run() {
    for (bool busy = true; std::exchange(busy, false);) {
      for (size_t i = 0; i < values_.size(); ++i) {
        if (!std::exchange(values_[i].changed, false)) continue;
        ApplyTrack(slides_.tracks_[i], values_[i]);
        busy = true;
      }
    }
    return std::move(applied_);
  }

  // After Run(): whether a place of a track can hold a bit, or else can be empty.
  bool CanBe(size_t track, int place, bool full) const {
    if (place > slides_.tracks_[track].length) return true;
    return ((full ? values_[track].full : values_[track].empty) & PlaceBit(place)) != 0;
  }

 private:
  // The places of a track that can hold a bit, and those that can be empty.
  struct Values {
    uint64_t full = 0;
    uint64_t empty = 0;
    bool changed = true;
  };

  void ApplyTrack(const Track& track, const Values& values) {
    const bool forward = way_ == Way::kForward;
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
  const Way way_;
  std::vector<Values> values_;  // For each track.
  std::vector<uint64_t> applied_;
};

void UsableSlides::DeleteUnreachable(const Board& position, Way way, Deletions& deleted) {
  const std::vector<uint64_t> before = std::exchange(stops_, Closure(*this, position, way).Run());
  for (uint32_t i = 0; i < before.size(); ++i) {
    if (before[i] != stops_[i]) deleted.push_back({i, before[i] ^ stops_[i]});
  }
}

// Works back from slides that a closure did not apply. Each was stopped by a frozen cell: one that
// never gained its second value. A cell is frozen because each slide that would change it is either
// stopped by another, or was gone already. Those last are what the closure needs.
class UsableSlides::ClosureNeeds {
 public:
  ClosureNeeds(const UsableSlides& slides, const Board& position, Way way, const UsableSlides& gone,
               std::span<uint64_t> needed)
      : slides_(slides),
        position_(position),
        forward_(way == Way::kForward),
        gone_(gone),
        needed_(needed),
        closure_(slides, position, way),
        must_stay_(position.width(), position.height()) {
    closure_.Run();
  }

  void Add(const Deletions& wanted) {
    for (const auto [entry, places] : wanted) {
      const auto after = std::ranges::upper_bound(slides_.tracks_, entry, {}, &Track::entry);
      const size_t track = after - slides_.tracks_.begin() - 1;
      for (uint64_t rest = places; rest != 0; rest &= rest - 1) {
        KeepStopped(track, static_cast<int>(entry - slides_.tracks_[track].entry),
                    std::countr_zero(rest));
      }
    }
    while (!unexplained_.empty()) {
      const Cell cell = unexplained_.back();
      unexplained_.pop_back();
      for (const Direction direction : kDirections) KeepFrozen(cell, direction);
    }
  }

 private:
  void KeepFrozen(Cell cell, Direction direction) {
    const size_t track = slides_.TrackThrough(cell, direction);
    const int place = slides_.tracks_[track].PlaceOf(cell);
    if (position_.Has(cell) == forward_) {
      for (int to = place + 1; to <= slides_.tracks_[track].length + 1; ++to) {
        KeepStopped(track, place, to);
      }
    } else {
      for (int from = 0; from < place; ++from) KeepStopped(track, from, place);
    }
  }

  // Prefers the reasons that ask for nothing new.
  void KeepStopped(size_t track, int from, int to) {
    const uint32_t entry = slides_.tracks_[track].entry + from;
    const uint64_t in_play = slides_.stops_[entry] | (gone_.stops_[entry] & ~needed_[entry]);
    if ((in_play & PlaceBit(to)) == 0) return;
    std::optional<Cell> obstacle;
    for (int place = from; place <= to + 1; ++place) {
      const bool full = place == to + 1 || place == (forward_ ? from : to);
      if (closure_.CanBe(track, place, full)) continue;
      obstacle = slides_.tracks_[track].CellAt(place);
      if (must_stay_.Has(*obstacle)) return;
    }
    if (obstacle) {
      must_stay_.Set(*obstacle);
      unexplained_.push_back(*obstacle);
    } else {
      needed_[entry] |= PlaceBit(to);
    }
  }

  const UsableSlides& slides_;
  const Board& position_;
  const bool forward_;
  const UsableSlides& gone_;
  const std::span<uint64_t> needed_;
  Closure closure_;
  Board must_stay_;
  std::vector<Cell> unexplained_;
};

void UsableSlides::AddClosureNeeds(const Board& position, Way way, const Deletions& wanted,
                                   const UsableSlides& gone, std::span<uint64_t> needed) const {
  ClosureNeeds(*this, position, way, gone, needed).Add(wanted);
}

}  // namespace ice
