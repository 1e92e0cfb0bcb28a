#include "common/proof/check/positions.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <new>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/hash/hash.h"
#include "common/proof/check/require.h"

namespace ice::check {
namespace {

// A position, as the numbers of the cells in which it differs from the root. This is a bitmap that
// leaves out its empty words: each has its index in its top 24 bits, and 40 cells in the others.
using Key = absl::InlinedVector<uint64_t, 3>;
constexpr int kCellsPerWord = 40;

void Toggle(Key& key, int64_t number) {
  const uint64_t index = static_cast<uint64_t>(number / kCellsPerWord) << kCellsPerWord;
  auto word = std::ranges::lower_bound(key, index);
  if (word == key.end() || (*word ^ index) >> kCellsPerWord != 0) word = key.insert(word, index);
  *word ^= uint64_t{1} << number % kCellsPerWord;
  if (*word == index) key.erase(word);
}

// What a hash set takes for a key, at the moment when it doubles.
size_t BytesFor(const Key& key) {
  return 7 * (sizeof(Key) + 1) / 2 + (key.size() > 3 ? 16 + key.size() * sizeof(uint64_t) : 0);
}

// One of `count` equal shares of all keys.
struct Portion {
  static constexpr size_t kMaxCount = 1024;

  size_t index = 0;
  size_t count = 1;

  // The hash set uses the hash's low bits.
  bool Has(const Key& key) const {
    return count == 1 || (absl::Hash<Key>()(key) >> 48) % count == index;
  }
};

// A neighbour is looked up a little after it is made, so that memory fetches several at once.
struct Neighbour {
  Cell bit;
  Cell place;  // Where the bit goes.
  Key key;
};
constexpr size_t kMostWaiting = 16;

class ClosedSet {
 public:
  ClosedSet(const Puzzle& puzzle, const Knowledge& known, Lines& lines, MemoryBudget& memory)
      : known_(known),
        lines_(lines),
        memory_(memory),
        forward_(lines.ReadIsForward()),
        listed_(lines.ReadNumber()),
        heading_(lines.number()),
        root_(forward_ ? puzzle.start : puzzle.end) {
    (puzzle.start ^ puzzle.end).ForEachBit([&](Cell cell) { Toggle(other_end_, NumberOf(cell)); });
  }

  // Checks the neighbours that fall into the portion, against the positions that do.
  void Check(Portion portion) {
    if (CheckIfItFits(portion)) return;
    if (portion.count == Portion::kMaxCount) throw std::bad_alloc();
    for (const size_t index : {portion.index, portion.index + portion.count}) {
      lines_.RewindTo(heading_);
      Check({index, 2 * portion.count});
    }
  }

 private:
  int NumberOf(Cell cell) const { return cell.y * root_.width() + cell.x; }
  Cell CellOf(int number) const { return {number % root_.width(), number / root_.width()}; }
  bool HasBit(Cell cell) const { return position_.Contains(cell) && position_.Has(cell); }

  // Moves on to position `index`. The first is the root, and each line flips cells of the last.
  void Read(int64_t index) {
    if (index == 0) {
      position_ = root_;
      key_.clear();
      bits_.clear();
      root_.ForEachBit([&](Cell bit) { bits_.push_back(NumberOf(bit)); });
      return;
    }
    flips_.clear();
    for (lines_.Next(); lines_.has_more_words();) {
      const int64_t number = lines_.ReadNumber();
      Require(number < root_.area(), "a position has a cell that is off the board");
      Require(flips_.empty() || number > flips_.back(), "a position's cells are out of order");
      flips_.push_back(static_cast<int>(number));
      position_.Flip(CellOf(flips_.back()));
      Toggle(key_, number);
    }
    earlier_bits_.swap(bits_);
    bits_.clear();
    std::ranges::set_symmetric_difference(earlier_bits_, flips_, std::back_inserter(bits_));
    Require(bits_.size() == earlier_bits_.size(), "a position has another number of bits");
  }

  bool CheckIfItFits(Portion portion) {
    absl::flat_hash_set<Key> members;
    MemoryClaim claim(memory_);
    for (int64_t index = 0; index <= listed_; ++index) {
      Read(index);
      Require(key_ != other_end_, "the positions include the puzzle's other end");
      if (!portion.Has(key_)) continue;
      if (!claim.Grow(BytesFor(key_))) return false;
      Require(members.insert(key_).second, "a position is listed twice");
    }
    lines_.RewindTo(heading_);
    for (int64_t index = 0; index <= listed_; ++index) {
      Read(index);
      ForEachNeighbour([&](Cell bit, Cell place) {
        Neighbour& neighbour = waiting_[count_waiting_++];
        neighbour.bit = bit;
        neighbour.place = place;
        neighbour.key = key_;
        Toggle(neighbour.key, NumberOf(bit));
        Toggle(neighbour.key, NumberOf(place));
        members.prefetch(neighbour.key);
        if (count_waiting_ == kMostWaiting) CheckWaiting(members, portion);
      });
      CheckWaiting(members, portion);
    }
    return true;
  }

  void CheckWaiting(const absl::flat_hash_set<Key>& members, Portion portion) {
    for (const auto& [bit, place, key] : std::span(waiting_).first(count_waiting_)) {
      Require(!portion.Has(key) || members.contains(key) || IsDeadEnd(bit, place),
              "a neighbour of this position is not listed");
    }
    count_waiting_ = 0;
  }

  // Calls `visit(bit, place)` for each step from the position just read that takes a bit to a
  // place.
  template <typename Visitor>
  void ForEachNeighbour(Visitor visit) {
    for (const int number : bits_) {
      const Cell bit = CellOf(number);
      for (const Direction direction : kDirections) {
        if (forward_) {
          SlideForward(bit, direction, visit);
        } else {
          TakeBack(bit, direction, visit);
        }
      }
    }
  }

  bool IsFree(Cell cell) const { return known_.hull.Has(cell) && !position_.Has(cell); }
  bool IsUsable(Slide slide) const { return !known_.region || !known_.region->IsDeleted(slide); }

  template <typename Visitor>
  void SlideForward(Cell bit, Direction direction, Visitor& visit) {
    Cell stop = bit;
    while (IsFree(Step(stop, direction))) stop = Step(stop, direction);
    if (stop != bit && HasBit(Step(stop, direction)) && IsUsable({bit, stop})) visit(bit, stop);
  }

  template <typename Visitor>
  void TakeBack(Cell bit, Direction direction, Visitor& visit) {
    if (!HasBit(Step(bit, direction))) return;
    const Direction back = Opposite(direction);
    for (Cell from = Step(bit, back); IsFree(from); from = Step(from, back)) {
      if (IsUsable({from, bit})) visit(bit, from);
    }
  }

  // Whether a table rules out the position in which the bit has gone to the place.
  bool IsDeadEnd(Cell bit, Cell place) {
    for (const Cell cell : {bit, place}) position_.Flip(cell);
    const bool dead = std::ranges::any_of(
        known_.tables, [&](const Window& table) { return !table.IsViable(position_); });
    for (const Cell cell : {bit, place}) position_.Flip(cell);
    return dead;
  }

  const Knowledge& known_;
  Lines& lines_;
  MemoryBudget& memory_;
  const bool forward_;
  const int64_t listed_;
  const int64_t heading_;  // The line before the positions.
  const Board& root_;
  Key other_end_;

  // The position just read, in three forms.
  Board position_;
  std::vector<int> bits_;
  Key key_;

  // Scratch.
  std::vector<int> flips_;
  std::vector<int> earlier_bits_;
  std::array<Neighbour, kMostWaiting> waiting_;
  size_t count_waiting_ = 0;
};

}  // namespace

void CheckPositions(const Puzzle& puzzle, const Knowledge& known, Lines& lines,
                    MemoryBudget& memory) {
  // Two lists of bits, and keys of up to two words for each bit. Each has room to double.
  constexpr size_t kBytesPerBit = 16 + 32 * (2 + kMostWaiting);
  MemoryClaim claim(memory);
  if (!claim.Grow(kBytesPerBit * (puzzle.start | puzzle.end).CountBits())) throw std::bad_alloc();
  ClosedSet(puzzle, known, lines, memory).Check({});
}

}  // namespace ice::check
