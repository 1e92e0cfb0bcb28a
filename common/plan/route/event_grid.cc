#include "common/plan/route/event_grid.h"

#include <algorithm>
#include <utility>

namespace ice {
namespace {

// Follows a list's spare room. A stock list has none, so the first Insert() makes a copy.
constexpr Event kEndOfRoom(kLastMoment, kNoSlide + 1, kCrossed);

constexpr size_t kSmallestList = 8;

// A thread takes room in blocks that double between these sizes, so that an easy puzzle touches
// little memory and a big one seldom takes the lock.
constexpr size_t kSmallestBlock = 512;
constexpr size_t kLargestBlock = 8192;

constexpr SlideId kSlideIdsAtATime = 64;

// A slide's record, that much again for the unused half of a page, and its part in ToMoves().
constexpr size_t kBytesPerSlide = 2 * sizeof(MomentSlide) + 2 * sizeof(Event) + sizeof(Move);

int StockListFor(bool in_start, bool in_end) { return (in_start ? 1 : 0) + (in_end ? 2 : 0); }

}  // namespace

EventGrid::EventGrid(const Puzzle& puzzle)
    : puzzle_(puzzle),
      layout_(puzzle.start),
      lists_(layout_.size()),
      uses_of_bit_(layout_.size()),
      listed_(layout_.size()),
      rim_quota_(puzzle) {
  for (const bool in_end : {false, true}) {
    for (const bool in_start : {false, true}) {
      stock_lists_[StockListFor(in_start, in_end)] = {
          Event(kFirstMoment, kNoSlide, {false, in_start}),
          Event(kLastMoment, kNoSlide, {in_end, false}), kEndOfRoom};
    }
  }
}

std::vector<Spot> EventGrid::ReadRow(int y) {
  const auto& [start, end] = puzzle_;
  std::vector<Spot> differences;
  for (int word = 0; word < std::ssize(start.Row(y)); ++word) {
    for (uint64_t bits = start.Row(y)[word] | end.Row(y)[word]; bits != 0; bits &= bits - 1) {
      const Cell cell = {word * Board::kWordBits + std::countr_zero(bits), y};
      const Spot spot = layout_.SpotOf(cell);
      lists_[spot] = stock_lists_[StockListFor(start.Has(cell), end.Has(cell))].data();
      uses_of_bit_[spot] = 1;
      listed_[spot] = start.Has(cell) != end.Has(cell);
      if (listed_[spot]) differences.push_back(spot);
    }
  }
  return differences;
}

int EventGrid::CountEvents(Spot spot) const {
  const Event* const events = EventsOf(spot);
  int last = 1;
  while (events[last].moment() != kLastMoment) ++last;
  return last + 1;
}

int EventGrid::ChargeOf(Spot spot) const {
  int charge = 0;
  for (const Event event : std::span(EventsOf(spot), CountEvents(spot))) {
    charge += static_cast<int>(event.leaves_bit()) - static_cast<int>(event.needs_bit());
  }
  return charge;
}

int EventGrid::Insert(Spot spot, Event event, Supply& supply) {
  int index = CountEvents(spot);
  if (const Event* const old = EventsOf(spot); old[index] == kEndOfRoom) [[unlikely]] {
    const size_t size = std::max<size_t>(kSmallestList, 2 * (index + 1));
    lists_[spot] = TakeRoom(size, supply);
    std::copy_n(old, index, lists_[spot]);
    lists_[spot][size - 1] = kEndOfRoom;
  }
  Event* const events = lists_[spot];
  for (; events[index - 1] > event; --index) events[index] = events[index - 1];
  events[index] = event;
  if (event.role() != kCrossed) ++uses_of_bit_[spot];
  return index;
}

void EventGrid::Erase(Spot spot, int index) {
  Event* event = lists_[spot] + index;
  if (event->role() != kCrossed) --uses_of_bit_[spot];
  for (; event->moment() != kLastMoment; ++event) event[0] = event[1];
}

void EventGrid::Replace(Spot spot, int index, Event event) {
  Event* place = lists_[spot] + index;
  for (; place[-1] > event; --place) place[0] = place[-1];
  for (; place[1] < event; ++place) place[0] = place[1];
  *place = event;
}

Event* EventGrid::TakeRoom(size_t events, Supply& supply) {
  if (supply.room.size() < events) {
    const size_t usual =
        std::clamp(supply.bytes_taken / sizeof(Event), kSmallestBlock, kLargestBlock);
    std::vector<Event> block(std::max(events, usual));
    const std::scoped_lock lock(mutex_);
    supply.room = blocks_.emplace_back(std::move(block));
    supply.bytes_taken += supply.room.size_bytes();
  }
  return std::exchange(supply.room, supply.room.subspan(events)).data();
}

SlideId EventGrid::NewSlideId(Supply& supply) {
  if (supply.ids.empty()) {
    const std::scoped_lock lock(mutex_);
    const int page = std::bit_width(next_slide_ / kSlidesOfTheFirstPage);
    if (slide_pages_[page].empty())
      slide_pages_[page].resize(FirstSlideOfPage(page + 1) - next_slide_);
    for (SlideId id = next_slide_; id < next_slide_ + kSlideIdsAtATime; ++id) {
      if (id != kNoSlide) supply.ids.push_back(id);
    }
    next_slide_ += kSlideIdsAtATime;
    supply.bytes_taken += kSlideIdsAtATime * kBytesPerSlide;
  }
  const SlideId id = supply.ids.back();
  supply.ids.pop_back();
  return id;
}

std::vector<SlideId> EventGrid::SlidesInOrder() {
  std::vector<Event> departures;
  for (SlideId id = 0; id < next_slide_; ++id) {
    if (slide(id).from != slide(id).to) departures.emplace_back(slide(id).time, id, kOrigin);
  }
  std::ranges::sort(departures);
  std::vector<SlideId> ids(departures.size());
  std::ranges::transform(departures, ids.begin(), &Event::slide);
  return ids;
}

Moves EventGrid::ToMoves() {
  Moves moves;
  for (const SlideId id : SlidesInOrder()) {
    moves.push_back({layout_.CellOf(slide(id).from), slide(id).direction});
  }
  return moves;
}

}  // namespace ice
