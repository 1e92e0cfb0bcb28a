// A haul is a series of shifts whose whole effect is to take one bit from one cell to another. The
// bit turns corners against other bits. Where one of them is in the way, that bit may carry on in a
// relay, and the first takes its place. Nothing else changes, so a haul spoils no finished work.
//
// Played forward, a haul is a chain of slides. It can be found from either end: from the first cell
// by following slides, which are few, or from the last by undoing them, which branches widely.

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/plan/build/blueprint.h"
#include "common/plan/build/distance_field.h"
#include "common/plan/build/front.h"
#include "common/plan/build/tiers.h"

namespace ice::build {

// Flips one cell of a front by a best-first search for a haul. The far end of the haul is a flaw of
// the other kind, or a loose cell.
//
// Costs five bytes a cell, and 30 for each cell that a search reaches.
class HaulFinder {
 public:
  struct Search {
    int64_t most_looks = 0;  // It gives up when it has looked at about so many cells.

    // Whether it may leave a new flaw at the far end: by taking any bit, or by setting its bit down
    // on a lower tier.
    bool may_spoil = false;
  };

  enum class Result : uint8_t {
    kHauled,
    kShutIn,  // The search ran out of cells, so a longer one would not help.
    kGaveUp,
  };

  // The front and the blueprint must outlive the finder.
  HaulFinder(Front& front, const Blueprint& blueprint, uint64_t seed);

  // Needed for props and for spoiling. The tiers must last until the next call. Any bit may be
  // taken from the `crowds`, even if it is wanted: that opens the way to the bits behind it.
  void BeginRound(const Tiers& tiers, Board crowds);

  // Fills the cell if it is empty, and empties it if not.
  Result Flip(Cell cell, Search search);

  // The far end of the last haul.
  Cell far_end() const { return far_end_; }

  // Empty cells on tiers below `tier`, on which props would let a haul flip the cell. None if it
  // finds no such haul. When it is asked again, it prefers other cells.
  std::vector<Cell> FindProps(Cell cell, Search search, int tier);

  // About how far the far end of a haul for that cell is.
  int DistanceToGo(Cell cell) { return GuideFor(front_.Has(cell)).field.At(cell); }

  Effort effort() const;

 private:
  struct Node {
    Cell cell;
    int parent = 0;
    int cost = 0;
    Direction heading = Direction::kNorth;  // From the parent.
    uint8_t props = 0;                      // How many the path to here needs.
    bool is_goal = false;
  };

  // Leads a search toward its goals. Hauls use those up, so it is measured again now and then.
  struct Guide {
    DistanceField field;
    int64_t looks_left = 0;
  };

  Guide& GuideFor(bool emptying);
  void Begin(Cell cell, Search search, int prop_tiers);
  std::optional<int> NextGoal();
  void FollowSlides(int index, Direction direction);
  void UndoSlides(int index, Direction direction);
  void Reach(Cell cell, int parent, Direction heading, std::optional<Cell> prop);
  std::optional<int> CostAsGoal(Cell cell) const;
  std::optional<int> CostAsProp(Cell cell) const;
  Cell BlockerOf(const Node& node) const;
  bool Play(int goal);

  Front& front_;
  const Blueprint& blueprint_;
  const Rectangle inside_;  // A bit that is set down on the rim could never leave it.
  QuickRandom random_;
  Guide to_fill_;
  Guide to_empty_;
  const Tiers* tiers_ = nullptr;
  Board crowds_;
  Board shut_in_;               // Flaws that the guides ignore, since no haul would get to them.
  std::vector<uint8_t> blame_;  // How often each cell was chosen for a prop.
  int64_t looks_ = 0;
  Cell far_end_;

  // The search in progress.
  Guide* guide_ = nullptr;
  bool emptying_ = false;
  bool follows_slides_ = false;
  bool may_spoil_ = false;
  int prop_tiers_ = 0;  // A prop stands on a lower tier than this.
  int64_t last_look_ = 0;
  std::vector<Node> nodes_;
  std::vector<uint64_t> open_;  // A heap of priorities, each above the index of its node.
  std::vector<Cell> path_;

  // For each cell, its node's index plus `first_mark_`. Earlier searches left smaller numbers.
  std::vector<uint32_t> marks_;
  uint32_t first_mark_ = 1;
};

}  // namespace ice::build
