#include "common/plan/build/haul_finder.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "common/plan/build/cell_sets.h"

namespace ice::build {
namespace {

// The costs that order a search. A step of the distance left costs more than a shift, so the search
// heads for its goal even through solid bits. That is quick, and makes hauls a little longer.
constexpr int kShiftCost = 8;
constexpr int kDistanceCost = 14;
constexpr int kGoalBonus = 64;  // So that a goal is taken ahead of its neighbours.
constexpr int kNoise = 16;      // So that a search which failed goes another way next time.

// The far ends that are not flaws.
constexpr int kLooseGoalCost = 16;
constexpr int kCrowdGoalCost = 40;
constexpr int kTakenBitCost = 100;
constexpr int kParkedBitCost = 130;

// Props. One on a cell that is loose, or wants a bit anyway, need not be taken away again.
constexpr int kMostProps = 2;
constexpr int kWelcomePropCost = 16;
constexpr int kPropCost = 48;
constexpr int kTierCost = 64;
constexpr int kBlameCost = 32;

// The search takes the board to stand still, so a haul may turn out to be in its own way.
constexpr int kMostClashes = 4;

// A finer and fresher guide leads better, and takes longer to measure.
constexpr int64_t kMostGuideTiles = 1 << 14;
constexpr int64_t kGuideTilesPerLook = 2;
constexpr int64_t kGuideCellsPerLook = 32;

constexpr int kLooksPerNode = 4;
constexpr int64_t kLooksPerEffort = 80;

}  // namespace

HaulFinder::HaulFinder(Front& front, const Blueprint& blueprint, uint64_t seed)
    : front_(front),
      blueprint_(blueprint),
      inside_(Inset(BoundsOf(front.board()), 1)),
      random_(seed),
      to_fill_{DistanceField(front.board(), kMostGuideTiles)},
      to_empty_(to_fill_),
      crowds_(front.board().width(), front.board().height()),
      shut_in_(crowds_),
      marks_(front.board().area()) {}

void HaulFinder::BeginRound(const Tiers& tiers, Board crowds) {
  tiers_ = &tiers;
  shut_in_ = Board(crowds.width(), crowds.height());
  crowds_ = std::move(crowds);
  to_fill_.looks_left = to_empty_.looks_left = 0;
}

HaulFinder::Result HaulFinder::Flip(Cell cell, Search search) {
  Begin(cell, search, /*prop_tiers=*/0);
  for (int clashes = 0; clashes < kMostClashes; ++clashes) {
    const std::optional<int> goal = NextGoal();
    if (!goal) break;
    if (Play(*goal)) return Result::kHauled;
  }
  if (!open_.empty()) return Result::kGaveUp;
  shut_in_.Set(cell);
  return Result::kShutIn;
}

std::vector<Cell> HaulFinder::FindProps(Cell cell, Search search, int tier) {
  blame_.resize(marks_.size());
  Begin(cell, search, tier);
  std::vector<Cell> props;
  for (int index = NextGoal().value_or(0); index != 0; index = nodes_[index].parent) {
    const Node& node = nodes_[index];
    if (node.props == nodes_[node.parent].props) continue;
    uint8_t& blame = blame_[IndexOf(props.emplace_back(BlockerOf(node)), front_.board())];
    if (blame < UINT8_MAX) ++blame;
  }
  return props;
}

Effort HaulFinder::effort() const { return looks_ / kLooksPerEffort; }

HaulFinder::Guide& HaulFinder::GuideFor(bool emptying) {
  Guide& guide = emptying ? to_empty_ : to_fill_;
  if (guide.looks_left > 0) return guide;
  const Board& position = front_.board();
  Board goals = emptying ? (blueprint_.bits | blueprint_.loose) - position
                         : position - (blueprint_.bits - crowds_);
  // The last cell of a haul, played forward, lies against a blocker.
  if (emptying == (front_.way() == Front::Way::kForward)) {
    goals = std::move(goals) & NeighboursOf(position);
  }
  guide.field.Measure(std::move(goals) - shut_in_);
  guide.looks_left =
      guide.field.tiles() / kGuideTilesPerLook + position.area() / kGuideCellsPerLook;
  looks_ += guide.looks_left / 2;
  return guide;
}

void HaulFinder::Begin(Cell cell, Search search, int prop_tiers) {
  emptying_ = front_.Has(cell);
  follows_slides_ = emptying_ == (front_.way() == Front::Way::kForward);
  guide_ = &GuideFor(emptying_);
  may_spoil_ = search.may_spoil;
  prop_tiers_ = prop_tiers;
  last_look_ = looks_ + search.most_looks;

  first_mark_ += nodes_.size();
  if (first_mark_ > UINT32_MAX / 2) {
    std::ranges::fill(marks_, 0);
    first_mark_ = 1;
  }
  nodes_.assign(1, {cell});
  marks_[IndexOf(cell, front_.board())] = first_mark_;
  open_.assign(1, 0);
}

std::optional<int> HaulFinder::NextGoal() {
  while (!open_.empty() && looks_ < last_look_) {
    std::ranges::pop_heap(open_, std::greater());
    const int index = static_cast<int>(open_.back() & UINT32_MAX);
    open_.pop_back();
    const Node node = nodes_[index];
    if (node.is_goal) return index;
    if (marks_[IndexOf(node.cell, front_.board())] != first_mark_ + index) continue;

    const int64_t looks_before = looks_;
    for (const Direction direction : kDirections) {
      // To go back gains nothing, and only a relay can go straight on.
      if (index != 0 && direction == Opposite(node.heading)) continue;
      if (index != 0 && direction == node.heading && !front_.Has(node.cell)) continue;
      looks_ += kLooksPerNode;
      follows_slides_ ? FollowSlides(index, direction) : UndoSlides(index, direction);
    }
    guide_->looks_left -= looks_ - looks_before;
  }
  return std::nullopt;
}

void HaulFinder::FollowSlides(int index, Direction direction) {
  const Cell from = nodes_[index].cell;
  const std::optional<Cell> ahead = front_.NearestBit(from, direction);
  if (ahead) {
    const Cell stop = Step(*ahead, Opposite(direction));
    if (stop != from) Reach(stop, index, direction, std::nullopt);
    if (front_.Has(Step(*ahead, direction))) Reach(*ahead, index, direction, std::nullopt);
  }
  if (prop_tiers_ == 0 || nodes_[index].props == kMostProps) return;
  const Board& board = front_.board();
  for (Cell stop = Step(from, direction); board.Contains(Step(stop, direction));
       stop = Step(stop, direction)) {
    const Cell blocker = Step(stop, direction);
    if (!board.Has(blocker)) Reach(stop, index, direction, blocker);
    if (stop == ahead) break;
  }
}

void HaulFinder::UndoSlides(int index, Direction direction) {
  const Board& board = front_.board();
  const Cell from = nodes_[index].cell;
  const Cell blocker = Step(from, Opposite(direction));
  if (!board.Contains(blocker)) return;
  int props_left = prop_tiers_ == 0 ? 0 : kMostProps - nodes_[index].props;
  std::optional<Cell> prop;
  if (!board.Has(blocker)) {
    if (--props_left < 0 || !CostAsProp(blocker)) return;
    prop = blocker;
  }
  const Direction across = IsHorizontal(direction) ? Direction::kNorth : Direction::kEast;
  for (Cell cell = Step(from, direction); board.Contains(cell); cell = Step(cell, direction)) {
    ++looks_;
    if (board.Has(cell)) return Reach(cell, index, direction, prop);
    // A bit goes as deep into the loose cells as it can, to leave the way open for others.
    const Cell next = Step(cell, direction);
    if (emptying_ && blueprint_.loose.Has(cell) && blueprint_.loose.Has(next) && !board.Has(next)) {
      continue;
    }
    const bool can_turn = props_left > 0 || front_.Has(Step(cell, across)) ||
                          front_.Has(Step(cell, Opposite(across)));
    if (can_turn || CostAsGoal(cell)) Reach(cell, index, direction, prop);
  }
}

void HaulFinder::Reach(Cell cell, int parent, Direction heading, std::optional<Cell> prop) {
  ++looks_;
  Node node = {cell, parent, nodes_[parent].cost + kShiftCost, heading, nodes_[parent].props};
  if (prop) {
    const std::optional<int> cost = CostAsProp(*prop);
    if (!cost) return;
    ++node.props;
    node.cost += *cost;
  }
  int priority = node.cost + random_.Below(kNoise);
  if (const std::optional<int> cost = CostAsGoal(cell)) {
    node.is_goal = true;
    priority += *cost;
  } else {
    uint32_t& mark = marks_[IndexOf(cell, front_.board())];
    if (mark >= first_mark_ && nodes_[mark - first_mark_].props <= node.props) return;
    mark = first_mark_ + nodes_.size();
    priority += kGoalBonus + (may_spoil_ ? 0 : kDistanceCost * guide_->field.At(cell));
  }
  looks_ += kLooksPerNode;
  open_.push_back(static_cast<uint64_t>(priority) << 32 | nodes_.size());
  std::ranges::push_heap(open_, std::greater());
  nodes_.push_back(node);
}

std::optional<int> HaulFinder::CostAsGoal(Cell cell) const {
  if (front_.board().Has(cell) == emptying_) return std::nullopt;
  if (blueprint_.loose.Has(cell)) return kLooseGoalCost;
  if (blueprint_.bits.Has(cell) == emptying_) return 0;
  if (!emptying_ && crowds_.Has(cell)) return kCrowdGoalCost;
  if (!may_spoil_) return std::nullopt;
  if (!emptying_) return kTakenBitCost;
  const int tier = tiers_->At(cell);
  if (tier >= tiers_->At(nodes_[0].cell) || !inside_.Contains(cell)) return std::nullopt;
  return kParkedBitCost + kTierCost * tier;
}

std::optional<int> HaulFinder::CostAsProp(Cell cell) const {
  if (cell == nodes_[0].cell) return std::nullopt;
  const int blame = kBlameCost * blame_[IndexOf(cell, front_.board())];
  if (blueprint_.bits.Has(cell) || blueprint_.loose.Has(cell)) return kWelcomePropCost + blame;
  const int tier = tiers_->At(cell);
  if (tier >= prop_tiers_ || !inside_.Contains(cell)) return std::nullopt;
  return kPropCost + kTierCost * tier + blame;
}

Cell HaulFinder::BlockerOf(const Node& node) const {
  return follows_slides_ ? Step(node.cell, node.heading)
                         : Step(nodes_[node.parent].cell, Opposite(node.heading));
}

bool HaulFinder::Play(int goal) {
  path_.clear();
  for (int index = goal; index != 0; index = nodes_[index].parent) {
    path_.push_back(nodes_[index].cell);
  }
  path_.push_back(nodes_[0].cell);
  far_end_ = path_.front();
  if (!emptying_) std::ranges::reverse(path_);
  looks_ += kLooksPerNode * std::ssize(path_);

  // The path now begins at its empty end. Each bit on it goes to where the one before was.
  const size_t shifts = front_.shifts();
  for (size_t hole = 0, bit = 1; bit < path_.size(); ++bit) {
    if (!front_.Has(path_[bit])) continue;
    for (size_t at = bit; at > hole; --at) {
      if (front_.TryShift(path_[at], path_[at - 1])) continue;
      front_.Rewind(shifts);
      return false;
    }
    hole = bit;
  }
  return true;
}

}  // namespace ice::build
