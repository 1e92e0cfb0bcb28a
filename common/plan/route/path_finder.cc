#include "common/plan/route/path_finder.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/base/flatten.h"

namespace ice {
namespace {

constexpr float kNoBound = std::numeric_limits<float>::max();

// A clean path may be of any length, so its slides cost just enough to order the search.
constexpr float kCleanSlideCost = 1e-6F;

// Removing a slide is credited with only this share of its cost, since the search would otherwise
// spend itself on unravelling the draft.
constexpr float kRemovalCredit = 0.5F;

// A wish may lead this far past the cutoff, for the sake of a flaw that it cancels at once.
constexpr float kWishAllowance = 1;

// Work is counted in scanned cells, and these say how many each step is worth.
constexpr int64_t kCellsPerSettledNode = 12;
constexpr int64_t kCellsPerQueuedNode = 4;
constexpr int64_t kFlawsPerCell = 2;  // When looking for the nearest.
constexpr int64_t kCellsBetweenQuestions = 100'000;

// Above this density slides get hardly any shorter.
constexpr float kFullCrowd = 0.33F;

float CrowdingOf(const Terrain& terrain) {
  const float density = std::min(terrain.density(), kFullCrowd);
  return density * density;
}

uint32_t PauseMask(int closer) { return uint32_t{1} << closer % 32; }

}  // namespace

// Turns the slides that SlideFinder reports for one node and direction into further nodes.
class PathFinder::Expansion {
 public:
  Expansion(PathFinder& finder, int parent, Direction direction)
      : finder_(finder),
        step_{.cost = finder.nodes_[parent].cost + finder.slide_cost_,
              .parent = parent,
              .direction = direction,
              .run = 1} {
    const Node& before = finder.nodes_[parent];
    if (before.run > 0) {
      step_.run = finder.nodes_[before.parent].later == before.later ? before.run + 1 : 2;
    }
  }

  void Slide(Spot other_end, Span when) { Land(other_end, when, step_.cost); }
  bool WantsWish(Spot blocker) const {
    return CostWith(blocker) < finder_.cutoff_ + kWishAllowance;
  }
  void Wish(Spot other_end, Span when, Spot blocker) { Land(other_end, when, CostWith(blocker)); }

 private:
  float CostWith(Spot blocker) const {
    return step_.cost + finder_.wish_factor_ * finder_.costs_.OfWish(blocker);
  }

  void Land(Spot spot, Span when, float cost) {
    if (!when.HasRoom()) return;
    for (PauseAt at = finder_.draft_.Find(spot, when.after + 1);; ++at.closer) {
      ++finder_.work_;
      const MomentPause pause = finder_.draft_.Get(at);
      Node node = step_;
      node.at = at;
      node.cost = cost;
      node.when = pause.span() & when;
      if (node.when.HasRoom()) Offer(node, pause);
      if (pause.closer.moment() >= when.before) return;
    }
  }

  void Offer(Node& node, MomentPause pause) {
    node.later = pause.opener.leaves_bit() != finder_.surplus_;
    if (!pause.flawed()) {
      node.span = node.later ? Span{node.when.after + 1, pause.closer.moment()}
                             : Span{pause.opener.moment(), node.when.before - 1};
      node.cost += finder_.settings_.noise * finder_.slide_cost_ * finder_.random_.Fraction();
      finder_.OfferNode(node);
    } else if (pause.surplus() != finder_.surplus_) {
      finder_.OfferEnd(node, finder_.costs_.Of(node.at.spot, pause));
    }
  }

  PathFinder& finder_;
  Node step_;
};

PathFinder::PathFinder(const Terrain& terrain, MomentDraft& draft, const FlawCosts& costs,
                       Marks& marks, const RouteSettings& settings, QuickRandom& random,
                       std::function<bool()> may_go_on)
    : terrain_(terrain),
      draft_(draft),
      costs_(costs),
      settings_(settings),
      random_(random),
      crowding_(CrowdingOf(terrain)),
      may_go_on_(std::move(may_go_on)),
      slides_(terrain, draft, settings, random),
      marks_(marks),
      search_(random.Next() >> 32) {}

bool PathFinder::Cure(PauseAt flaw, int64_t nodes) {
  Begin(flaw, /*clean=*/true, kNoBound);
  const size_t edits = draft_.edits();
  const int64_t flaws = draft_.flaws();
  for (std::optional<int> node; nodes-- > 0 && (node = SettleNext());) {
    Expand(*node);
    if (!best_end_) continue;
    MakePath(*std::exchange(best_end_, std::nullopt));
    if (draft_.flaws() < flaws && !draft_.HasOverdrawn()) return true;
    draft_.UndoAllBut(edits);
    best_score_ = kNoBound;
  }
  return false;
}

void PathFinder::Shift(PauseAt flaw, int64_t nodes, float bound, float wish_factor) {
  Begin(flaw, /*clean=*/false, bound);
  wish_factor_ = wish_factor;
  int resting_place = 0;
  float resting_score = kNoBound;
  for (std::optional<int> index; nodes-- > 0 && (index = SettleNext());) {
    // With Gumbel noise, the least score is a draw from the Boltzmann distribution.
    const Node& node = nodes_[*index];
    const float noise = std::log(-std::log(random_.Fraction() * 0.998F + 0.001F));
    const float score = node.cost + costs_.Of(node.at.spot, surplus_, node.span) +
                        settings_.drift_heat * noise +
                        settings_.drift_lean * crowding_ * StepsAway(node);
    if (*index > 0 && score < resting_score) {
      resting_score = score;
      resting_place = *index;
    }
    Expand(*index);
  }
  MakePath(best_end_ && best_score_ <= resting_score ? *best_end_ : resting_place);
}

void PathFinder::Begin(PauseAt flaw, bool clean, float bound) {
  const MomentPause pause = draft_.Get(flaw);
  ++search_;
  next_question_ = work() + kCellsBetweenQuestions;
  nodes_.assign(1, {flaw, pause.span()});
  queue_.assign(1, {0, 0});
  goal_.reset();
  if (draft_.flaws() <= (clean ? settings_.most_flaws_to_aim : settings_.most_flaws_to_lean)) {
    goal_ = draft_.NearestCounterpart(flaw);
    work_ += draft_.flaws() / kFlawsPerCell;
  }
  first_distance_ = goal_ ? terrain_.layout().Distance(flaw.spot, *goal_) : 0;
  lean_ = clean ? kCleanSlideCost * settings_.aim : settings_.search_lean * crowding_;
  slides_.Begin(flaw, clean ? goal_ : std::nullopt, /*wishes=*/!clean);
  surplus_ = pause.surplus();
  clean_ = clean;
  slide_cost_ = clean ? kCleanSlideCost : settings_.slide_cost;
  cutoff_ = clean ? 1 : bound + settings_.slack;
  best_end_.reset();
  best_score_ = bound;
}

// How much further from the goal the node is than the flaw.
int PathFinder::StepsAway(const Node& node) const {
  return goal_ ? terrain_.layout().Distance(node.at.spot, *goal_) - first_distance_ : 0;
}

bool PathFinder::IsSettled(const Node& node) const {
  const Mark& cell = marks_[node.at.spot];
  return cell.search == search_ && (cell.pauses & PauseMask(node.closer())) != 0;
}

std::optional<int> PathFinder::SettleNext() {
  if (work() >= next_question_) {
    if (!may_go_on_()) return std::nullopt;
    next_question_ = work() + kCellsBetweenQuestions;
  }
  while (!queue_.empty()) {
    std::ranges::pop_heap(queue_, std::less());
    const Entry entry = queue_.back();
    queue_.pop_back();
    if (entry.cost > cutoff_) break;
    const Node& node = nodes_[entry.node];
    if (IsSettled(node)) continue;
    Mark& cell = marks_[node.at.spot];
    cell = {search_, (cell.search == search_ ? cell.pauses : 0) | PauseMask(node.closer())};
    work_ += kCellsPerSettledNode;
    return entry.node;
  }
  return std::nullopt;
}

ICE_FLATTEN void PathFinder::Expand(int index) {
  const Node node = nodes_[index];
  const Event* const events = draft_.EventsOf(node.at.spot);
  for (const Event event : {events[node.at.closer - 1], events[node.closer()]}) {
    const bool borders = event.moment() == node.span.after || event.moment() == node.span.before;
    if (borders && event.role() == (surplus_ ? kStop : kOrigin) && draft_.MayEdit(event.slide())) {
      OfferRemoval(index, event);
    }
  }
  if (!node.span.HasRoom()) return;
  for (const Direction direction : kDirections) {
    Expansion expansion(*this, index, direction);
    if (surplus_) {
      slides_.From(node.at.spot, direction, node.span, expansion);
    } else {
      slides_.To(node.at.spot, direction, node.span, expansion);
    }
  }
}

void PathFinder::OfferRemoval(int parent, Event event) {
  const MomentSlide& slide = draft_.SlideOf(event.slide());
  const auto event_on = [&](Spot spot) { return draft_.Find(spot, slide.time, event.slide()); };
  Node node = {.at = event_on(surplus_ ? slide.from : slide.to),
               .cost = nodes_[parent].cost - kRemovalCredit * slide_cost_,
               .parent = parent,
               .removed = event.slide()};
  terrain_.layout().ForEachSpot(slide, [&](Spot spot, Role role) {
    ++work_;
    if (role.before == role.after && draft_.MayBeFlawed(spot)) {
      node.cost += draft_.CostWithout(event_on(spot));
    }
  });
  if (draft_.FlawsWithout(node.at) < 0) {
    OfferEnd(node, -draft_.CostWithout(node.at));
  } else {
    const Event* const removed = draft_.EventsOf(node.at.spot) + node.at.closer;
    node.span = {removed[-1].moment(), removed[1].moment()};
    OfferNode(node);
  }
}

void PathFinder::OfferNode(const Node& node) {
  if (node.cost >= cutoff_ || IsSettled(node)) return;
  work_ += kCellsPerQueuedNode;
  queue_.push_back({node.cost + lean_ * StepsAway(node), static_cast<int>(nodes_.size())});
  std::ranges::push_heap(queue_, std::less());
  nodes_.push_back(node);
}

void PathFinder::OfferEnd(const Node& node, float cost_saved) {
  const float score = node.cost - cost_saved;
  if (score >= best_score_) return;
  best_score_ = score;
  best_end_ = static_cast<int>(nodes_.size());
  nodes_.push_back(node);
  if (!clean_) cutoff_ = score + settings_.slack;
}

void PathFinder::MakePath(int last) {
  std::optional<Moment> next;
  for (int index = last; index > 0; index = nodes_[index].parent) {
    const Node& node = nodes_[index];
    if (node.removed != kNoSlide) {
      draft_.Remove(node.removed);
      next.reset();
      continue;
    }
    next = ChooseMoment(node, next);
    MomentSlide slide = {nodes_[node.parent].at.spot, node.at.spot, node.direction, *next};
    if (!surplus_) std::swap(slide.from, slide.to);
    draft_.Add(slide);
  }
}

// Keeps the slide on the right side of the path's next one, and leaves those before it their share
// of the time. Any moment would halve what is left at each slide.
Moment PathFinder::ChooseMoment(const Node& node, std::optional<Moment> next) {
  Span span = node.when;
  if (next) span = span & (node.later ? Span{.before = *next} : Span{.after = *next});
  if (span.before < uint64_t{span.after} + 2) span = node.when;
  const Moment share = uint64_t{span.before - span.after - 2} * 2 / (node.run + 1) + 2;
  if (nodes_[node.parent].later) {
    span.after = span.before - share;
  } else {
    span.before = span.after + share;
  }
  return span.AnyMoment(random_);
}

}  // namespace ice
