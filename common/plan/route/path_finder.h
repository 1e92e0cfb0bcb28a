#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "common/base/random.h"
#include "common/plan/draft/zeroed_array.h"
#include "common/plan/route/moment_draft.h"
#include "common/plan/route/slide_finder.h"

namespace ice {

// Carries a flaw through space and time toward one of the other kind, like an augmenting path of a
// flow. It is Dijkstra's search: a node is a pause of a cell that the flaw could be moved to, and
// an edge adds a slide or removes one.
//
// A surplus slides on. If it stops on a cell that is taken, the bit there must have left before,
// and becomes the surplus. A shortage fetches a bit, and if that is one that others need, moves to
// its cell. Either may undo the slide that made it.
//
// The search does not see how a path's own slides affect each other. The draft does, once they
// are made.
class PathFinder {
 public:
  // Which of a cell's pauses the last search to come by has settled.
  struct Mark {
    uint32_t search;
    uint32_t pauses;  // One bit for each, modulo 32.
  };
  using Marks = ZeroedArray<Mark>;

  // The arguments must outlive the finder. A long search asks `may_go_on` about once a millisecond.
  PathFinder(const Terrain& terrain, MomentDraft& draft, const FlawCosts& costs, Marks& marks,
             const RouteSettings& settings, QuickRandom& random, std::function<bool()> may_go_on);

  // Cancels the flaw by a path that makes no other, or else returns false and changes nothing.
  // `nodes` is how many it may settle.
  bool Cure(PauseAt flaw, int64_t nodes);

  // Takes a path that may wish for blockers, at `wish_factor` times their cost. That is the
  // cheapest that cancels the flaw for less than `bound`, or else one that leaves it elsewhere.
  void Shift(PauseAt flaw, int64_t nodes, float bound, float wish_factor);

  // In units of the time that it takes to scan a cell.
  int64_t work() const { return work_ + slides_.cells_scanned(); }
  size_t grown_bytes() const { return 2 * nodes_.capacity() * (sizeof(Node) + sizeof(Entry)); }

 private:
  struct Node {
    PauseAt at = {};
    Span span = {};  // The moments for which the flaw would last there.
    float cost = 0;
    int parent = 0;

    // The edge from the parent removes this slide, whose event closes `at`...
    SlideId removed = kNoSlide;

    // ... or else adds one.
    Span when = {};
    Direction direction = Direction::kNorth;
    bool later = false;  // The next slide of the path comes after this one in time.
    int run = 0;         // How many slides up to this one follow each other in one sense of time.

    int closer() const { return at.closer + (removed != kNoSlide ? 1 : 0); }
  };

  struct Entry {
    float cost;
    int node;

    friend bool operator<(const Entry& a, const Entry& b) { return a.cost > b.cost; }
  };

  class Expansion;

  void Begin(PauseAt flaw, bool clean, float bound);
  std::optional<int> SettleNext();
  int StepsAway(const Node& node) const;
  bool IsSettled(const Node& node) const;
  void Expand(int index);
  void OfferRemoval(int parent, Event event);
  void OfferNode(const Node& node);
  void OfferEnd(const Node& node, float cost_saved);
  void MakePath(int last);
  Moment ChooseMoment(const Node& node, std::optional<Moment> next);

  const Terrain& terrain_;
  MomentDraft& draft_;
  const FlawCosts& costs_;
  const RouteSettings& settings_;
  QuickRandom& random_;
  const float crowding_;  // The square of the density.
  const std::function<bool()> may_go_on_;
  SlideFinder slides_;

  Marks& marks_;
  uint32_t search_;  // Counts from a random number, so that other finders' marks are not mistaken.
  int64_t work_ = 0;
  int64_t next_question_ = 0;

  // The current search. Node 0 is the flaw.
  std::vector<Node> nodes_;
  std::vector<Entry> queue_;
  std::optional<Spot> goal_;  // The nearest counterpart.
  int first_distance_ = 0;
  float lean_ = 0;  // What a step toward the goal is worth in the order of the nodes.
  bool surplus_ = false;
  bool clean_ = false;
  float slide_cost_ = 0;
  float wish_factor_ = 1;
  float cutoff_ = 0;  // Dearer nodes are of no use.
  std::optional<int> best_end_;
  float best_score_ = 0;
};

}  // namespace ice
