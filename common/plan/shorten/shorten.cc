// To see whether a slide is idle, leave it out and follow the cells that then differ from the plan.
// A later slide that touches one of them is left out too; all others go on as before. The attempt
// succeeds when the differences cancel, or when one new slide makes up for them.

#include "common/plan/shorten/shorten.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "common/base/random.h"
#include "common/board/indexed_board.h"
#include "common/board/rules.h"

namespace ice {
namespace {

// An attempt ends when more cells than this differ. More finds larger tangles, at a higher cost for
// each of the many attempts that fail.
constexpr size_t kMaxDifferences = 6;

// The whole job's allowance, in slides looked at. It only binds on plans that crowd into few lines.
constexpr int64_t kLooksPerMove = 500;
constexpr int64_t kMostLooks = 20'000'000;
constexpr int64_t kLooksPerLine = 10;  // Finding a line and a time in it.

// It also ends when its successes do not pay for their looks, as on the answers of the builder.
constexpr int64_t kFreeLooks = 2'000'000;
constexpr int64_t kLooksPerSuccess = 10'000;

// Only the builder's answers are longer, and even to index those would take as long as to build.
constexpr size_t kMostMoves = 500'000;
constexpr size_t kBytesPerMove = 100;
constexpr int kSlidesBetweenChecks = 1024;

// Another pass is worth its cost when the last one succeeded for one slide in this many.
constexpr int kSlidesPerSuccess = 20;

constexpr int kNever = INT_MAX;

// Whether the slide's outcome depends on the cell.
bool Touches(Slide slide, Cell cell) {
  const Cell blocker = slide.blocker();
  return std::min(slide.from.x, blocker.x) <= cell.x &&
         cell.x <= std::max(slide.from.x, blocker.x) &&
         std::min(slide.from.y, blocker.y) <= cell.y && cell.y <= std::max(slide.from.y, blocker.y);
}

uint64_t FingerprintOf(Cell cell) { return Scramble(cell.y * Board::kMaxSide + cell.x + 1); }

// Cuts out every stretch that ends where it began. A clash of fingerprints would spoil the list,
// and the replay of the answer would catch that.
std::vector<Slide> WithoutCycles(const std::vector<Slide>& slides) {
  std::vector<uint64_t> positions = {0};
  for (const Slide slide : slides) {
    positions.push_back(positions.back() ^ FingerprintOf(slide.from) ^ FingerprintOf(slide.to));
  }
  absl::flat_hash_map<uint64_t, size_t> last_visit(positions.size());
  for (size_t time = 0; time < positions.size(); ++time) last_visit[positions[time]] = time;

  std::vector<Slide> kept;
  for (size_t time = last_visit[0]; time < slides.size(); time = last_visit[positions[time + 1]]) {
    kept.push_back(slides[time]);
  }
  return kept;
}

// A legal sequence of slides, indexed by row and column. A slide's time never changes.
class Schedule {
 public:
  Schedule(std::vector<Slide> slides, const Board& end)
      : end_(end), slides_(std::move(slides)), dropped_(slides_.size()) {
    for (int time = 0; time < size(); ++time) lines_[KeyOf(slides_[time])].push_back(time);
  }

  int size() const { return static_cast<int>(slides_.size()); }
  int64_t looks() const { return looks_; }
  Slide at(int time) const { return slides_[time]; }
  bool dropped(int time) const { return dropped_[time]; }

  void Drop(int time) { dropped_[time] = true; }

  void Put(int time, Slide slide) {
    slides_[time] = slide;
    dropped_[time] = false;
    std::vector<int>& times = lines_[KeyOf(slide)];
    times.insert(std::ranges::lower_bound(times, time), time);
  }

  int NextTouch(Cell cell, int after) {
    int next = kNever;
    for (const int key : {RowKey(cell), ColumnKey(cell)}) {
      const std::vector<int>& times = TimesOn(key);
      for (auto it = std::ranges::upper_bound(times, after); it != times.end() && *it < next;
           ++it) {
        if (TouchesAt(*it, cell)) next = *it;
      }
    }
    return next;
  }

  // Whether the cell holds a bit once the slide at `time` is over.
  bool HasBitAfter(int time, Cell cell) {
    const int next = NextTouch(cell, time);
    if (next != kNever) return slides_[next].from == cell || slides_[next].blocker() == cell;
    return end_.Contains(cell) && end_.Has(cell);
  }

 private:
  static int RowKey(Cell cell) { return 2 * cell.y; }
  static int ColumnKey(Cell cell) { return 2 * cell.x + 1; }
  static int KeyOf(Slide slide) {
    return IsHorizontal(slide.direction()) ? RowKey(slide.from) : ColumnKey(slide.from);
  }

  const std::vector<int>& TimesOn(int key) {
    looks_ += kLooksPerLine;
    const auto found = lines_.find(key);
    return found == lines_.end() ? no_times_ : found->second;
  }

  bool TouchesAt(int time, Cell cell) {
    ++looks_;
    return !dropped_[time] && Touches(slides_[time], cell);
  }

  const Board& end_;
  std::vector<Slide> slides_;
  std::vector<bool> dropped_;
  absl::flat_hash_map<int, std::vector<int>> lines_;  // Sorted. May hold times that moved away.
  const std::vector<int> no_times_;
  int64_t looks_ = 0;
};

class IdleSlideRemover {
 public:
  explicit IdleSlideRemover(Schedule& schedule) : schedule_(schedule) {}

  // Changes the schedule only when that makes it shorter.
  bool TryWithout(int time) {
    differences_.clear();
    left_out_.clear();
    while (time != kNever && differences_.size() <= kMaxDifferences) {
      left_out_.push_back(time);
      Toggle(schedule_.at(time).from, /*extra=*/true, time);
      Toggle(schedule_.at(time).to, /*extra=*/false, time);
      const std::optional<Slide> shortcut = left_out_.size() > 1 ? Shortcut(time) : std::nullopt;
      if (differences_.empty() || shortcut) {
        for (const int idle : left_out_) schedule_.Drop(idle);
        if (shortcut) schedule_.Put(time, *shortcut);
        return true;
      }
      time = NextAffected(time);
    }
    return false;
  }

 private:
  struct Difference {
    Cell cell;
    bool extra = false;  // Holds a bit that the plan lacks, or else the other way round.
    int next_touch = 0;  // Out of date unless it lies ahead.
  };

  void Toggle(Cell cell, bool extra, int time) {
    const auto same_cell = [cell](const Difference& difference) { return difference.cell == cell; };
    if (std::erase_if(differences_, same_cell) == 0) differences_.push_back({cell, extra, time});
  }

  // Never, also when more differences are final than one new slide could make up for.
  int NextAffected(int after) {
    int next = kNever;
    std::array<int, 2> final_by_kind = {};
    for (Difference& difference : differences_) {
      if (difference.next_touch <= after) {
        difference.next_touch = schedule_.NextTouch(difference.cell, after);
      }
      if (difference.next_touch == kNever && ++final_by_kind[difference.extra] > 1) return kNever;
      next = std::min(next, difference.next_touch);
    }
    return next;
  }

  // The one slide that removes all differences just after `time`, if there is one.
  std::optional<Slide> Shortcut(int time) {
    if (differences_.size() != 2) return std::nullopt;
    Slide slide = {differences_[0].cell, differences_[1].cell};
    if (!differences_[0].extra) std::swap(slide.from, slide.to);
    if (slide.from.x != slide.to.x && slide.from.y != slide.to.y) return std::nullopt;
    if (!schedule_.HasBitAfter(time, slide.blocker())) return std::nullopt;
    const Direction direction = slide.direction();
    for (Cell cell = Step(slide.from, direction); cell != slide.to; cell = Step(cell, direction)) {
      if (schedule_.HasBitAfter(time, cell)) return std::nullopt;
    }
    return slide;
  }

  Schedule& schedule_;
  std::vector<Difference> differences_;
  std::vector<int> left_out_;
};

// Latest first, because an idle slide keeps alive the earlier ones that placed its blocker.
void RemoveIdleSlides(Schedule& schedule, const Limits& limits) {
  const int64_t max_looks = std::min(kLooksPerMove * schedule.size(), kMostLooks);
  int64_t earned_looks = kFreeLooks;
  IdleSlideRemover remover(schedule);
  int successes = 0;
  do {
    successes = 0;
    for (int time = schedule.size() - 1; time >= 0; --time) {
      if (schedule.looks() >= std::min(max_looks, earned_looks)) return;
      if ((time + 1) % kSlidesBetweenChecks == 0 && !limits.Check().ok()) return;
      if (schedule.dropped(time) || !remover.TryWithout(time)) continue;
      ++successes;
      earned_looks += kLooksPerSuccess;
    }
  } while (successes > schedule.size() / kSlidesPerSuccess);
}

}  // namespace

Moves Shorten(const Puzzle& puzzle, Moves moves, const Limits& limits) {
  if (moves.size() < 2 || moves.size() > kMostMoves) return moves;
  MemoryClaim memory(*limits.memory);
  if (!memory.Grow(kBytesPerMove * moves.size())) return moves;
  IndexedBoard board(puzzle.start, *limits.memory);
  std::vector<Slide> slides;
  slides.reserve(moves.size());
  for (const Move move : moves) {
    const std::optional<Cell> destination = board.MakeMove(move);
    if (!destination) return moves;
    slides.push_back({move.from, *destination});
  }

  Schedule schedule(WithoutCycles(slides), board.board());
  RemoveIdleSlides(schedule, limits);
  moves.clear();
  for (int time = 0; time < schedule.size(); ++time) {
    if (!schedule.dropped(time)) moves.push_back(schedule.at(time).move());
  }
  return moves;
}

}  // namespace ice
