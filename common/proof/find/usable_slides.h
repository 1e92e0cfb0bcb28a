#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "common/board/board.h"
#include "common/board/move.h"
#include "common/proof/find/chain.h"
#include "common/proof/find/pattern_explorer.h"

namespace ice {

// The slides through one region of the board that may still lie on a path from the start to the
// end.
//
// A track is a row or column of the region, read in one direction. Its places are its cells, with
// one more at each end that stands for all cells beyond. For each place one word holds the places
// where a slide from it may stop. So the table costs 32 bytes per cell, however large the board.
//
// Cells are counted from the region's top left corner.
class UsableSlides {
 public:
  static constexpr int kMaxSide = 62;

  // Slides of one track that a window cannot tell apart.
  struct Bundle {
    uint32_t first_entry = 0;  // The table's entries for the places that they leave.
    uint32_t last_entry = 0;
    uint64_t stops = 0;
  };

  // The usable slides that depend on a window. Step i stands for bundle i.
  struct Projection {
    std::vector<PatternStep> steps;
    std::vector<Bundle> bundles;
  };

  // Begins with every slide whose bit and blocker lie in the hull.
  UsableSlides(const Board& hull, Rectangle region);

  // `window` is in reading order.
  void Project(std::span<const Cell> window, Projection& projection) const;

  // Some slides, as parts of the table's words.
  struct Stops {
    uint32_t entry = 0;
    uint64_t places = 0;
  };
  using Deletions = std::vector<Stops>;
  static int64_t Count(const Deletions& deletions);

  // Both add what they delete to `deleted`.
  void Delete(Bundle bundle, Deletions& deleted);

  // Deletes the slides that no play from the start, or none toward the end, can get to. `position`
  // is the region's part of that board.
  void DeleteUnreachable(const Board& position, Way way, Deletions& deleted);

  // For trimming a proof: finds which earlier deletions a closure rests on. DeleteUnreachable()
  // must now delete all of `wanted`. This picks some of the slides that are `gone`, such that it
  // would still do so if only those had been deleted, and adds them to `needed`, laid out like the
  // table.
  void AddClosureNeeds(const Board& position, Way way, const Deletions& wanted,
                       const UsableSlides& gone, std::span<uint64_t> needed) const;

  std::span<uint64_t> table() { return stops_; }

  // For each cell in reading order: how many of the eight ways to leave it or stop on it are gone.
  std::vector<int> CountLostWays() const;

  // Sorted. Only for a region that is the whole board.
  std::vector<Slide> List() const;

 private:
  class Closure;
  class ClosureNeeds;

  struct Track {
    Direction direction;
    Cell first;  // Place 1.
    int length;
    uint32_t entry;  // That of place 0.

    Cell CellAt(int place) const { return Step(first, direction, place - 1); }
    int PlaceOf(Cell cell) const { return std::abs(cell.x - first.x + cell.y - first.y) + 1; }
  };

  static constexpr uint64_t PlaceBit(int place) { return uint64_t{1} << place; }
  static constexpr uint64_t PlacesAfter(int place) { return ~uint64_t{1} << place; }

  // From `place` up to, and without, the next of the `cuts`.
  static constexpr uint64_t PlacesUntilCut(int place, uint64_t cuts) {
    const uint64_t later = cuts & PlacesAfter(place);
    return (later & -later) - PlaceBit(place);
  }

  size_t TrackThrough(Cell cell, Direction direction) const;
  void ProjectTrack(const Track& track, std::span<const Cell> window, Pattern on_track,
                    Projection& projection) const;

  int width_;
  int height_;
  std::vector<Track> tracks_;  // Two for each row, then two for each column.
  std::vector<uint64_t> stops_;
};

}  // namespace ice
