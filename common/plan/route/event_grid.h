#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "common/board/move.h"
#include "common/plan/draft/rim_quota.h"
#include "common/plan/draft/spot.h"
#include "common/plan/draft/zeroed_array.h"
#include "common/plan/route/event.h"

namespace ice {

// Stores the slides of a MomentDraft, and for each cell a sorted list of its events.
//
// Cells that no slide has involved share a few stock lists, so memory follows the work done: 11
// bytes per cell, and 64 or more for each cell that a slide has involved.
//
// Nothing moves when the grid grows, so threads may use different cells and slides at one time.
class EventGrid {
 public:
  // One thread's supply of room for lists, and of numbers for slides.
  struct Supply {
    std::span<Event> room = {};
    std::vector<SlideId> ids = {};
    size_t bytes_taken = 0;
  };

  // The puzzle must outlive the grid. Call ReadRow() for each row before anything else.
  explicit EventGrid(const Puzzle& puzzle);

  static constexpr size_t kBytesPerCell = sizeof(Event*) + sizeof(uint16_t) + sizeof(bool);

  // Returns the cells of the row in which the boards differ, and marks them as listed().
  std::vector<Spot> ReadRow(int y);

  // The start, the slides that involve the cell, and the end, which is the only event at
  // kLastMoment. Valid until the cell's next Insert().
  const Event* EventsOf(Spot spot) const {
    return lists_[spot] != nullptr ? lists_[spot] : stock_lists_[0].data();
  }
  int CountEvents(Spot spot) const;

  // The cell's surpluses less its shortages.
  int ChargeOf(Spot spot) const;

  // Returns the event's index.
  int Insert(Spot spot, Event event, Supply& supply);
  void Erase(Spot spot, int index);

  // For another moment of the same slide.
  void Replace(Spot spot, int index, Event event);

  bool EverHasBit(Spot spot) const { return uses_of_bit_[spot] != 0; }

  // Whether the cell is among the suspects of a zone.
  bool& listed(Spot spot) { return listed_[spot]; }
  bool listed(Spot spot) const { return listed_[spot]; }

  SlideId NewSlideId(Supply& supply);

  // One that is not in the draft has no length.
  MomentSlide& slide(SlideId id) {
    const int page = std::bit_width(id / kSlidesOfTheFirstPage);
    return slide_pages_[page][id - FirstSlideOfPage(page)];
  }

  RimQuota& rim_quota() { return rim_quota_; }

  // For these, no other thread may be using the grid. The first two are in order of time.
  std::vector<SlideId> SlidesInOrder();
  Moves ToMoves();
  SlideId slide_id_limit() const { return next_slide_; }

 private:
  // Each further page is as large as all those before it.
  static constexpr SlideId kSlidesOfTheFirstPage = 256;
  static SlideId FirstSlideOfPage(int page) {
    return (SlideId{1} << page) / 2 * kSlidesOfTheFirstPage;
  }

  Event* TakeRoom(size_t events, Supply& supply);

  const Puzzle& puzzle_;
  const SpotLayout layout_;
  std::array<std::array<Event, 3>, 4> stock_lists_;  // By the cell's start and end.
  ZeroedArray<Event*> lists_;
  ZeroedArray<uint16_t> uses_of_bit_;
  ZeroedArray<bool> listed_;
  RimQuota rim_quota_;

  std::mutex mutex_;  // Guards the growth of these.
  std::vector<std::vector<Event>> blocks_;
  std::array<std::vector<MomentSlide>, 24> slide_pages_;
  SlideId next_slide_ = 0;
};

}  // namespace ice
