#include "common/proof/check/window.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace ice::check {

Window::Pattern Window::PatternOf(const Board& position) const {
  Pattern pattern = 0;
  for (size_t i = 0; i < cells_.size(); ++i) pattern |= Pattern{position.Has(cells_[i])} << i;
  return pattern;
}

Window::Pattern Window::BitOf(Cell cell) const {
  const auto found = std::ranges::find(cells_, cell);
  return found == cells_.end() ? 0 : Pattern{1} << (found - cells_.begin());
}

// Calls `visit(effect, usable)` for each slide that is left and that starts on, crosses, stops on
// or is blocked by a cell of the window. Clearing `usable` deletes the slide.
template <typename Visitor>
void Window::ForEachSlide(Visitor visit) {
  std::set<Track*> tracks;
  for (const Cell cell : cells_) {
    for (const Direction way : kDirections) tracks.insert(&region_->TrackThrough(cell, way));
  }
  for (Track* track : tracks) {
    std::array<Pattern, Track::kMaxLength + 3> at = {};
    for (int place = 1; place <= track->length; ++place) at[place] = BitOf(track->CellAt(place));
    for (int from = 0; from <= track->length; ++from) {
      Pattern path = at[from];
      for (int to = from + 1; to <= track->length + 1; ++to) {
        path |= at[to];
        const Pattern blocker = at[to + 1];
        const Effect effect = {path | blocker, at[from] | blocker, at[to] | blocker};
        if (track->stops[from][to] && effect.seen != 0) visit(effect, track->stops[from][to]);
      }
    }
  }
}

// Calls `visit(i, patterns)` with word i of what the effect turns the patterns of `set` into.
//
// The effect adds `after - before` to a pattern's number. Its first six cells give the bit within a
// word, and the others give the word, so all 64 patterns of a word move together.
template <typename Visitor>
void Window::ForEachImage(const PatternSet& set, Effect effect, Visitor visit) {
  uint64_t matching = 0;
  for (Pattern low = 0; low < 64; ++low) {
    if ((low & effect.seen) == effect.before % 64) matching |= uint64_t{1} << low;
  }
  const size_t seen = effect.seen / 64;
  // `rest` counts through the numbers that have none of the `seen` bits.
  for (size_t rest = 0; rest < set.size(); rest = ((rest | seen) + 1) & ~seen) {
    const uint64_t patterns = set[rest + effect.before / 64] & matching;
    visit(rest + effect.after / 64, patterns >> effect.before % 64 << effect.after % 64);
  }
}

// The patterns that the effects lead to from `root`, without leaving `within`.
Window::PatternSet Window::Reach(Pattern root, const std::vector<Effect>& effects,
                                 const PatternSet& within) {
  PatternSet reached(within.size());
  reached[root / 64] = within[root / 64] & uint64_t{1} << root % 64;
  for (uint64_t added = 1; std::exchange(added, 0) != 0;) {
    for (const Effect effect : effects) {
      if (effect.before == effect.after) continue;
      ForEachImage(reached, effect, [&](size_t i, uint64_t patterns) {
        added |= patterns & within[i] & ~reached[i];
        reached[i] |= patterns & within[i];
      });
    }
  }
  return reached;
}

Window::Window(std::vector<Cell> cells, const Puzzle& puzzle, Region& region)
    : cells_(std::move(cells)), region_(&region) {
  std::set<Effect> effects;
  ForEachSlide([&](Effect effect, const auto& /*usable*/) { effects.insert(effect); });
  effects_.assign(effects.begin(), effects.end());
  std::vector<Effect> reversed = effects_;
  for (Effect& effect : reversed) std::swap(effect.before, effect.after);

  const size_t words = ((size_t{1} << cells_.size()) + 63) / 64;
  const PatternSet reached =
      Reach(PatternOf(puzzle.start), effects_, PatternSet(words, ~uint64_t{0}));
  viable_ = Reach(PatternOf(puzzle.end), reversed, reached);
}

// Each slide of a solution leads from a viable pattern to a viable one.
int64_t Window::DeleteIdleSlides() {
  std::set<Effect> idle;
  for (const Effect effect : effects_) {
    uint64_t used = 0;
    ForEachImage(viable_, effect, [&](size_t i, uint64_t to) { used |= to & viable_[i]; });
    if (used == 0) idle.insert(effect);
  }
  int64_t deleted = 0;
  ForEachSlide([&](Effect effect, auto usable) {
    if (!idle.contains(effect)) return;
    usable = false;
    ++deleted;
  });
  return deleted;
}

}  // namespace ice::check
